package org.queriajvm.cli.internal.output;

import java.util.Locale;

/** The text formats of {@code --format}, named as they are typed. */
public enum Format {
  TABLE,
  CSV,
  JSON,
  JSONL,
  MARKDOWN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
