package org.queriajvm.duckdb.internal.files.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Finds the table in a grid: its header, its rows and the columns that hold something. */
final class GridTable {
  private static final int HEAD_ROWS = 120;
  private static final String TOTAL = "(?i)(合\\s*計|総\\s*計|小\\s*計|計|(grand |sub)?totals?|sum)[:：]?";
  private static final String FOOTNOTE =
      "(?is)(※|[(（]?注\\s*[0-9０-９]*[)）:：.]|(出典|資料|出所|備考|source|notes?)\\s*[:：)）]|#\\s).*";

  private final Workbench bench;
  private final Job job;
  private final Grid grid;

  GridTable(Workbench bench, Job job, Grid grid) {
    this.bench = bench;
    this.job = job;
    this.grid = grid;
  }

  static QueriaException tooManyCells(Job job, String row) {
    return job.refusal(
        "row "
            + row
            + " has more cells than the header, so its values may have slipped. Put quotes around a value that holds the"
            + " delimiter, or name the extra column. If the delimiter or the header was mistaken, set 'delimiter' or 'header_row'"
            + job.inSettings()
            + ".");
  }

  void convert() throws SQLException {
    ReadSettings settings = job.settings();
    long count = bench.query("SELECT count(*)" + grid.from(), row -> row.getLong(1)).get(0);
    long end = grid.delimiter() == null ? count : count - 1;
    long last = settings.lastRow() == null ? end : Math.min(end, settings.lastRow());
    List<HeadRow> header = header(last);
    int afterHeader = header.isEmpty() ? 1 : header.get(header.size() - 1).number() + 1;
    int first = requireNonNullElse(settings.firstRow(), afterHeader);
    if (first < afterHeader) {
      throw job.refusal(
          "first_row is "
              + first
              + ", but the header ends in row "
              + (afterHeader - 1)
              + ". Correct it"
              + job.inSettings()
              + ".");
    }
    String rows = grid.between(first, last);
    List<TypedTable.Column> columns = columns(header, rows, first);
    if (settings.lastRow() == null) {
      noteStrayRows(header, columns, first, last);
    }
    new TypedTable(bench, job, rows, grid.notEmpty(), grid.delimiter()).write(columns);
  }

  private List<HeadRow> header(long last) throws SQLException {
    List<Integer> set = job.settings().headerRows();
    List<HeadRow> head =
        head(grid.rows(1, last), set == null || set.isEmpty() ? HEAD_ROWS : Collections.max(set));
    if (head.isEmpty()) {
      throw job.refusal("it is empty. Fill it in or remove it.");
    }
    List<Integer> numbers = set != null ? set : List.of(new HeaderFinder(job, head).find());
    List<HeadRow> header = head.stream().filter(row -> numbers.contains(row.number())).toList();
    if (header.isEmpty() && !numbers.isEmpty()) {
      throw job.refusal(
          "header_row is "
              + numbers
              + ", where it has nothing. Count rows from 1, empty ones too, and correct it"
              + job.inSettings()
              + ".");
    }
    return header;
  }

  private List<HeadRow> head(String rows, int limit) throws SQLException {
    return bench
        .query(
            "SELECT " + Grid.ROW + ", *" + rows + " LIMIT " + limit,
            row -> {
              List<String> cells = new ArrayList<>();
              while (cells.size() < grid.width() && row.getString(cells.size() + 2) != null) {
                cells.add(row.getString(cells.size() + 2));
              }
              return new HeadRow(row.getInt(1), cells);
            })
        .stream()
        .filter(row -> row.filled().findAny().isPresent())
        .toList();
  }

  private List<TypedTable.Column> columns(List<HeadRow> header, String rows, int firstRow)
      throws SQLException {
    List<String> given = ColumnNames.of(header, grid.width());
    List<String> names = ColumnNames.unique(given);
    int headerWidth =
        header.stream().mapToInt(row -> row.cells().size()).max().orElse(grid.width());
    boolean padded = header.size() == 1 && isPadded(header.get(0));
    List<@Nullable String> firstUse =
        bench
            .texts(
                "SELECT "
                    + IntStream.range(0, grid.width())
                        .mapToObj(
                            i ->
                                given.get(i).isEmpty()
                                    ? "min("
                                        + Grid.ROW
                                        + ") FILTER ("
                                        + Grid.trimmed("c" + i)
                                        + " <> '')"
                                    : "0")
                        .collect(joining(", "))
                    + rows)
            .get(0);
    int used =
        IntStream.range(0, grid.width()).filter(i -> firstUse.get(i) != null).max().orElse(-1);
    List<TypedTable.Column> columns = new ArrayList<>();
    for (int i = 0; i <= used; i++) {
      String row = firstUse.get(i);
      if (row != null && grid.delimiter() != null && i >= headerWidth) {
        throw tooManyCells(job, row);
      }
      if (row != null || header.isEmpty()) {
        String text = "nullif(" + (padded ? Grid.trimmed("c" + i) : "c" + i) + ", '')";
        boolean typedAsText =
            grid.delimiter() == null && grid.lastTypedRows().getOrDefault(i, 0) < firstRow;
        columns.add(
            new TypedTable.Column(
                names.get(i), text, typedAsText ? TypedTable.Kind.STRINGS : TypedTable.Kind.CELLS));
      }
    }
    if (columns.isEmpty()) {
      throw job.refusal(
          "it has nothing from row "
              + firstRow
              + " on. Correct first_row"
              + job.inSettings()
              + ".");
    }
    if (grid.delimiter() != null && !header.isEmpty()) {
      noteShortRows(rows, used);
    }
    return columns;
  }

  /** Tells a file written as "a, b, c", whose spaces are layout rather than data. */
  private boolean isPadded(HeadRow header) {
    return grid.delimiter() != null
        && header.filled().count() > 1
        && header
            .filled()
            .skip(1)
            .allMatch(
                i ->
                    header.cells().get(i).startsWith(" ")
                        || header.cells().get(i - 1).endsWith(" "));
  }

  private void noteShortRows(String rows, int lastColumn) throws SQLException {
    List<@Nullable String> found =
        bench
            .texts(
                "SELECT count(*), min("
                    + Grid.ROW
                    + ")"
                    + rows
                    + " AND c"
                    + lastColumn
                    + " IS NULL"
                    + grid.notEmpty())
            .get(0);
    if (found.get(1) != null) {
      job.note(
          found.get(0)
              + " row(s) have fewer cells than the header, the first being row "
              + found.get(1)
              + ". Their last columns are read as NULL.");
    }
  }

  /**
   * Totals and footnotes stay, as dropping rows on a guess loses data, but they would spoil a sum.
   */
  private void noteStrayRows(
      List<HeadRow> header, List<TypedTable.Column> columns, int first, long last)
      throws SQLException {
    String label =
        Grid.trimmed(
            "coalesce("
                + columns.stream().limit(3).map(TypedTable.Column::text).collect(joining(", "))
                + ")");
    String tail = grid.rows(Math.max(first, last - HEAD_ROWS), last);
    String repeated =
        header.size() == 1 && columns.size() > 1
            ? " OR label = " + Sql.text(columns.get(0).name())
            : "";
    List<List<@Nullable String>> stray =
        bench.texts(
            "FROM (SELECT "
                + Grid.ROW
                + " AS n, "
                + label
                + " AS label"
                + tail
                + ") WHERE regexp_full_match(replace(label, '\u3000', ''), "
                + Sql.text(TOTAL)
                + ") OR regexp_full_match(label, "
                + Sql.text(FOOTNOTE)
                + ")"
                + repeated
                + " LIMIT 1");
    if (!stray.isEmpty()) {
      long row = Long.parseLong(requireNonNull(stray.get(0).get(0)));
      job.note(
          "row "
              + row
              + " ("
              + Job.quoted(String.valueOf(stray.get(0).get(1)))
              + ") looks like a total, a footnote or a second header, and is read as data."
              + " Filter it out, or end the table before it with 'last_row: "
              + (row - 1)
              + "'"
              + job.inSettings()
              + ".");
    }
  }
}
