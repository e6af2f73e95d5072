package org.queriajvm.internal.service;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.queriajvm.internal.model.DatasetInfo;
import org.queriajvm.internal.model.TableInfo;

/** Spells names as a statement would, so that they can be pasted into one. */
public final class SqlNames {
  private SqlNames() {}

  public static String of(DatasetInfo dataset, TableInfo table) {
    return of(dataset.name(), table.schema(), table.name());
  }

  public static String of(String... parts) {
    StringJoiner name = new StringJoiner(".");
    for (String part : parts) {
      name.add(isPlain(part) ? part : '"' + part.replace("\"", "\"\"") + '"');
    }
    return name.toString();
  }

  /** Splits at the dots outside double quotes, and drops the quotes. */
  static List<String> parts(String name) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == '"') {
        if (!quoted && i > 0 && name.charAt(i - 1) == '"') {
          part.append(c);
        }
        quoted = !quoted;
      } else if (c == '.' && !quoted) {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(c);
      }
    }
    parts.add(part.toString());
    return parts;
  }

  private static boolean isPlain(String part) {
    for (int i = 0; i < part.length(); i++) {
      char c = part.charAt(i);
      if (!(Character.isLetter(c) || c == '_' || (i > 0 && Character.isDigit(c)))) {
        return false;
      }
    }
    return !part.isEmpty();
  }
}
