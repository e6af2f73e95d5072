package org.queriajvm.duckdb.internal.files.read;

import static java.util.stream.Collectors.joining;

import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.sql.Sql;

/**
 * The rows of a table that hold its data, as SQL.
 *
 * @param from starts with FROM
 * @param filter follows it to drop empty rows, which have no say in any type
 * @param delimiter null unless the rows come from delimited text
 */
record Body(String from, String filter, @Nullable String delimiter, ReadSettings settings) {
  /** Returns SQL for a cell as it is kept, should its column stay text. */
  String kept(String cell) {
    return settings.nullValues().isEmpty()
        ? cell
        : "CASE WHEN "
            + Grid.trimmed(cell)
            + " NOT IN ("
            + settings.nullValues().stream().map(Sql::text).collect(joining(", "))
            + ") THEN "
            + cell
            + " END";
  }

  /** Returns SQL for a cell as it is read for any other type. */
  String trimmed(String cell) {
    return "nullif(" + Grid.trimmed(kept(cell)) + ", '')";
  }

  /** Returns SQL that starts with FROM and offers row numbers as n and trimmed values as v. */
  String values(Column column) {
    return " FROM (SELECT " + Grid.ROW + " AS n, " + trimmed(column.text()) + " AS v" + from + ")";
  }

  /** Returns null where it may be either: semicolons are the custom beside a decimal comma. */
  @Nullable String decimalSeparator() {
    String set = settings.decimalSeparator();
    return delimiter != null && (set != null || delimiter.equals(";")) ? set : ".";
  }
}
