package org.queriajvm.cli.internal.command;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.queriajvm.cli.internal.output.Format;

/** What {@code --out} can write, told by the file's extension. */
enum FileType {
  CSV,
  PARQUET,
  JSON,
  JSONL,
  XLSX;

  static FileType of(Path file) {
    String name = file.toString().toUpperCase(Locale.ROOT);
    for (FileType type : values()) {
      if (name.endsWith("." + type.name())) {
        return type;
      }
    }
    throw new UsageException(
        "--out takes a file that ends in .csv, .parquet, .json, .jsonl or .xlsx, but got '"
            + file
            + "'.");
  }

  /** Returns null for the binary types. */
  @Nullable Format format() {
    return switch (this) {
      case CSV -> Format.CSV;
      case JSON -> Format.JSON;
      case JSONL -> Format.JSONL;
      case PARQUET, XLSX -> null;
    };
  }
}
