package org.queriajvm.duckdb.internal.files.read;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.QueriaException;

/** Finds the table in a grid: its header, its rows and the columns that hold something. */
final class GridTable {
  private static final int HEAD_ROWS = 120;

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
    long count = bench.count(grid.from());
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
    List<Column> columns = columns(header, rows, first);
    Body body = new Body(rows, grid.notEmpty(), grid.delimiter(), settings);
    StrayRows.note(bench, job, body, columns, last);
    new TypedTable(bench, job, body).write(columns);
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

  private List<Column> columns(List<HeadRow> header, String rows, int firstRow)
      throws SQLException {
    List<String> given = ColumnNames.of(header, grid.width());
    List<String> names = ColumnNames.unique(given);
    int headerWidth =
        header.stream().mapToInt(row -> row.cells().size()).max().orElse(grid.width());
    boolean padded = header.size() == 1 && isPadded(header.get(0));
    List<@Nullable String> firstUse = firstUse(given, rows);
    int used =
        IntStream.range(0, grid.width()).filter(i -> firstUse.get(i) != null).max().orElse(-1);
    List<Column> columns = new ArrayList<>();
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
            new Column(names.get(i), text, typedAsText ? Column.Kind.STRINGS : Column.Kind.CELLS));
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
      refuseLongRows(rows, headerWidth);
      noteShortRows(rows, used);
    }
    noteMergedCells(names, firstRow);
    return columns;
  }

  /** Returns, for a nameless column, the first row that fills it or null; for the others, 0. */
  private List<@Nullable String> firstUse(List<String> names, String rows) throws SQLException {
    String firsts =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    names.get(i).isEmpty()
                        ? "min(" + Grid.ROW + ") FILTER (" + Grid.trimmed("c" + i) + " <> '')"
                        : "0")
            .collect(joining(", "));
    // The count makes it one row even when every column has a name.
    return bench.texts("SELECT " + firsts + ", count(*)" + rows).get(0);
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

  /** Some tools end every row with a delimiter. A row that alone has one more has slipped. */
  private void refuseLongRows(String rows, int headerWidth) throws SQLException {
    if (headerWidth >= grid.width()
        || bench.count(rows + " AND c" + headerWidth + " IS NOT NULL") == 0) {
      return;
    }
    String extra =
        Grid.countPresent(IntStream.range(headerWidth, grid.width()).mapToObj(i -> "c" + i));
    List<List<@Nullable String>> longer =
        bench.texts(
            "SELECT min("
                + Grid.ROW
                + "), "
                + extra
                + rows
                + " AND c"
                + (headerWidth - 1)
                + " IS NOT NULL"
                + grid.notEmpty()
                + " GROUP BY 2 ORDER BY 2 LIMIT 1 OFFSET 1");
    if (!longer.isEmpty()) {
      throw tooManyCells(job, String.valueOf(longer.get(0).get(0)));
    }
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

  /** A merged cell holds its value in its first row only. To repeat a number could spoil a sum. */
  private void noteMergedCells(List<String> names, int firstRow) {
    List<String> merged =
        grid.lastMergedRows().entrySet().stream()
            .filter(cell -> cell.getValue() >= firstRow && cell.getKey() < names.size())
            .map(cell -> names.get(cell.getKey()))
            .toList();
    if (!merged.isEmpty() && job.settings().fillDown().isEmpty()) {
      job.note(
          "cells that are merged downwards are NULL below their first row. To repeat their values, set 'fill_down: "
              + merged
              + "'"
              + job.inSettings()
              + ".");
    }
  }
}
