package org.queriajvm.duckdb.internal.files.read;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.queriajvm.QueriaException;

/** Reads the sheets of an xlsx file into grids. */
final class Workbook implements Closeable {
  /** A sheet, and the table that it becomes. */
  record Page(Sheet sheet, String table, boolean hidden) {}

  private static final long MAX_UNPACKED_BYTES = 4_000_000_000L;
  private static final int MAX_ROWS = 1_048_576;

  private final Workbench bench;
  private final Job whole;
  private final File file;
  private final ReadableWorkbook book;

  private Workbook(Workbench bench, Job whole, File file, ReadableWorkbook book) {
    this.file = file;
    this.bench = bench;
    this.whole = whole;
    this.book = book;
  }

  static Workbook open(Workbench bench, Job job) throws IOException {
    File copy = job.copyTo(bench.file("staged.xlsx"), bench).toFile();
    try {
      checkSize(job, copy);
      return new Workbook(
          bench, job, copy, new ReadableWorkbook(copy, new ReadingOptions(true, false)));
    } catch (IOException | RuntimeException e) {
      throw damaged(job, e);
    }
  }

  /** Rows stream, but all the text of a workbook is held in memory. */
  private static void checkSize(Job job, File file) throws IOException {
    try (ZipFile zip = new ZipFile(file)) {
      long text =
          zip.stream()
              .filter(entry -> entry.getName().contains("sharedStrings"))
              .mapToLong(ZipEntry::getSize)
              .sum();
      if (text > Runtime.getRuntime().maxMemory() / 4
          || zip.stream().mapToLong(ZipEntry::getSize).sum() > MAX_UNPACKED_BYTES) {
        throw job.refusal("it is too large to read as a workbook. Save its sheets as CSV.");
      }
    }
  }

  private static QueriaException damaged(Job job, Exception cause) {
    return cause instanceof QueriaException known
        ? known
        : job.refusal(
            "it is not an ordinary xlsx workbook: it may be damaged, password-protected, or in the old xls or the Strict format."
                + " Open it and save it again as an Excel workbook without a password.");
  }

  /** The first visible sheet, or the one that the settings name, takes the file's own name. */
  List<Page> pages() {
    List<Sheet> sheets = book.getSheets().filter(this::hasContent).toList();
    if (sheets.isEmpty()) {
      throw whole.refusal("it is empty. Fill it in or remove it.");
    }
    String wanted = whole.settings().sheet();
    Sheet main =
        wanted == null
            ? sheets.stream().filter(sheet -> !isHidden(sheet)).findFirst().orElse(sheets.get(0))
            : named(wanted, sheets);
    return sheets.stream()
        .map(
            sheet ->
                sheet.equals(main)
                    ? new Page(sheet, whole.table(), false)
                    : new Page(
                        sheet, whole.table() + "_" + sheet.getName().strip(), isHidden(sheet)))
        .toList();
  }

  private Sheet named(String wanted, List<Sheet> sheets) {
    return sheets.stream()
        .filter(sheet -> sheet.getName().strip().equalsIgnoreCase(wanted.strip()))
        .findFirst()
        .or(
            () ->
                sheets.stream()
                    .filter(sheet -> wanted.equals(String.valueOf(sheet.getIndex() + 1)))
                    .findFirst())
        .orElseThrow(
            () ->
                whole.refusal(
                    "it has no sheet "
                        + Job.quoted(wanted)
                        + " with anything in it. Set 'sheet' to one of "
                        + sheets.stream().map(Sheet::getName).collect(joining(", "))
                        + whole.inSettings()
                        + "."));
  }

  private static boolean isHidden(Sheet sheet) {
    return sheet.getVisibility() != SheetVisibility.VISIBLE;
  }

  private boolean hasContent(Sheet sheet) {
    try (Stream<Row> rows = sheet.openStream()) {
      return rows.anyMatch(
          row ->
              row.stream()
                  .anyMatch(
                      cell ->
                          cell != null
                              && (cell.getFormula() != null || !cell.getText().isBlank())));
    } catch (IOException | RuntimeException e) {
      // Reading it will fail again, and then say so.
      return true;
    }
  }

  Grid read(Page page, Job job) throws IOException, SQLException {
    Path staged = bench.file("staged.csv");
    SheetDetails details = details(page, job);
    SheetText text = new SheetText(job, details);
    try (Writer out = Files.newBufferedWriter(staged);
        Stream<Row> rows = rows(page, job)) {
      for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
        bench.stopIfCancelled();
        text.write(each.next(), out);
      }

    } catch (RuntimeException e) {
      throw damaged(job, e);
    }
    Grid grid =
        new Grid(
            bench.file("grid.parquet"),
            text.width,
            null,
            text.lastTypedRows,
            details.lastMergedRows());
    bench.writeParquet("FROM " + Grid.readCsv(staged, ",", true, grid.width(), true), grid.file());
    return grid;
  }

  /** A first sheet with a single column is more often a cover than the data. */
  void noteCover(Page page, Grid grid, Job job) throws SQLException {
    if (!page.table().equals(whole.table())
        || whole.settings().sheet() != null
        || (grid.width() > 1 && bench.count(grid.from()) > 1)) {
      return;
    }
    List<String> others =
        pages().stream()
            .filter(other -> !other.hidden() && !other.equals(page))
            .map(Page::table)
            .toList();
    if (!others.isEmpty()) {
      job.note(
          "this sheet may be a cover. The others are the tables "
              + String.join(", ", others)
              + ". To confirm or change the main one, set 'sheet'"
              + job.inSettings()
              + ".");
    }
  }

  private SheetDetails details(Page page, Job job) {
    SheetDetails details;
    try {
      details =
          SheetDetails.of(
              file, page.sheet(), requireNonNullElse(job.settings().lastRow(), MAX_ROWS));
    } catch (IOException | RuntimeException e) {
      throw damaged(job, e);
    }
    if (details.uncalculated() != null) {
      throw job.refusal(
          "the formula in "
              + details.uncalculated()
              + " was saved without its result. Open the workbook in a spreadsheet program and save it again.");
    }
    if (details.isoDate() != null) {
      throw job.refusal(
          "the date in "
              + details.isoDate()
              + " was saved in ISO form, as the Strict format does. Open the workbook in a spreadsheet program and save it again as an ordinary Excel workbook.");
    }
    if (details.hasStaleResults()) {
      job.note(
          "the workbook asks to be recalculated, so the results of its formulas may be out of date, or a mere 0. Open it in a spreadsheet program and save it again.");
    }
    return details;
  }

  private static Stream<Row> rows(Page page, Job job) {
    try {
      return page.sheet().openStream();
    } catch (IOException e) {
      throw damaged(job, e);
    }
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  /** Writes a sheet as CSV, with a line for every row up to the last that holds something. */
  private final class SheetText {
    final Job job;
    final SheetDetails details;
    final CellText spelling = new CellText(book.isDate1904());
    final Map<Integer, Integer> lastTypedRows = new HashMap<>();
    int width = 1;
    int written;

    SheetText(Job job, SheetDetails details) {
      this.details = details;
      this.job = job;
    }

    void write(Row row, Writer out) throws IOException {
      List<String> cells = new ArrayList<>();
      for (Cell cell : row) {
        cells.add(cell == null ? "" : text(cell, row));
      }
      while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
        cells.remove(cells.size() - 1);
      }
      if (cells.isEmpty()) {
        return;
      }
      if (cells.size() > Job.MAX_COLUMNS) {
        throw job.tooManyColumns();
      }
      width = Math.max(width, cells.size());
      while (++written < Math.min(row.getRowNum(), MAX_ROWS)) {
        out.write(Grid.EMPTY_LINE + "\n");
      }
      out.write(
          cells.stream()
              .map(cell -> cell.replace("\"", "\"\""))
              .collect(joining("\",\"", "\"", "\"\n")));
    }

    private String text(Cell cell, Row row) {
      if (cell.getValue() instanceof BigDecimal || cell.getValue() instanceof Boolean) {
        lastTypedRows.put(cell.getColumnIndex(), row.getRowNum());
      }
      return details.withoutGuide(cell, spelling.of(cell));
    }
  }
}
