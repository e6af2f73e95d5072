package org.queriajvm.duckdb.internal.files.read;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.sql.Sql;

/**
 * The cells of a CSV file or a sheet, as text, before anything is known of their meaning.
 *
 * @param file a Parquet file with a row per row, empty ones too, and the columns c0, c1...; a cell
 *     is NULL where its row has ended
 * @param width how many of those columns there are
 * @param delimiter null for a sheet, whose cells cannot slip into the next column
 * @param lastTypedRows for a sheet, by column, the last row whose cell is not text
 * @param lastMergedRows for a sheet, by column, the last row whose cell is merged with those below
 */
record Grid(
    Path file,
    int width,
    @Nullable String delimiter,
    Map<Integer, Integer> lastTypedRows,
    Map<Integer, Integer> lastMergedRows) {
  Grid(Path file, int width, @Nullable String delimiter) {
    this(file, width, delimiter, Map.of(), Map.of());
  }

  /**
   * Stands in for an empty line, which DuckDB would not count. Unicode reserves it for such use.
   */
  static final String EMPTY_LINE = "\uFFFF";

  /**
   * Ends staged text. After an unclosed quote DuckDB drops the remaining rows, and this with them.
   */
  static final String END = "\uFFFEend";

  /** The row's number as a spreadsheet shows it. */
  static final String ROW = "(file_row_number + 1)";

  /** Returns SQL that reads staged text. */
  static String readCsv(Path text, String delimiter, boolean quoted, int width, boolean strict) {
    String quote = quoted ? "'\"'" : "''";
    return "read_csv("
        + Sql.file(text)
        + ", auto_detect = false, header = false, hive_partitioning = false, quote = "
        + quote
        + ", escape = "
        + quote
        + ", new_line = '\\n', null_padding = true, parallel = false, max_line_size = 8000000, buffer_size = 16000000, nullstr = "
        + Sql.text(EMPTY_LINE)
        + ", strict_mode = "
        + strict
        + ", delim = "
        + Sql.text(delimiter)
        + ", columns = "
        + IntStream.range(0, width)
            .mapToObj(i -> "c" + i + ": 'VARCHAR'")
            .collect(joining(", ", "{", "})"));
  }

  String from() {
    return " FROM " + Workbench.parquet(file);
  }

  String between(long first, long last) {
    return from() + " WHERE file_row_number BETWEEN " + (first - 1) + " AND " + (last - 1);
  }

  /** Returns SQL for the rows that hold something, between two row numbers. */
  String rows(long first, long last) {
    return between(first, last) + notEmpty();
  }

  /** Returns SQL that narrows {@link #between}. It reads every column, so it is dear. */
  String notEmpty() {
    return " AND CASE "
        + IntStream.range(0, width)
            .mapToObj(i -> "WHEN " + trimmed("c" + i) + " <> '' THEN true ")
            .collect(joining())
        + "ELSE false END";
  }

  /** Returns SQL for how many of these cells are not NULL. */
  static String countPresent(Stream<String> cells) {
    return cells
        .map(cell -> "(" + cell + " IS NOT NULL)::INTEGER")
        .collect(joining(", ", "list_sum([", "])"));
  }

  /** Returns SQL for text without the spaces around it, full-width and no-break ones too. */
  static String trimmed(String text) {
    // Trimming Unicode spaces is slow, and few cells have any.
    return "CASE WHEN ascii("
        + text
        + ") BETWEEN 33 AND 126 AND NOT suffix("
        + text
        + ", ' ') AND strlen("
        + text
        + ") = length("
        + text
        + ") THEN "
        + text
        + " ELSE trim("
        + text
        + ", ' \t\n\u3000\u00A0') END";
  }
}
