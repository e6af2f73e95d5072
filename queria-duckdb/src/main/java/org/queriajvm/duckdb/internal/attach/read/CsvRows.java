package org.queriajvm.duckdb.internal.attach.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.queriajvm.QueriaException;

/** The rows of a CSV or TSV file. */
final class CsvRows implements RowSource {
  private static final int HEAD_ROWS = 200;
  private static final int MAX_ROW_CHARS = 8_000_000;

  /**
   * How well a delimiter cuts the first rows: how many get the same number of cells, and how many
   * that is.
   */
  private record Fit(int rows, int width) {}

  private final TableJob job;
  private final Path file;
  private final String encoding;
  private final String delimiter;

  CsvRows(TableJob job, Path file, String usualDelimiter, String encoding) throws IOException {
    this.job = job;
    this.file = file;
    this.encoding = encoding;
    String set = job.settings().delimiter();
    delimiter = set != null ? set : bestDelimiter(usualDelimiter);
  }

  @Override
  public Kind kind() {
    return Kind.DELIMITED;
  }

  @Override
  public String delimiter() {
    return delimiter;
  }

  private String bestDelimiter(String usual) throws IOException {
    String best = usual;
    Fit bestFit = fit(usual, true);
    for (String other : List.of(",", "\t", ";", "|")) {
      Fit fit = other.equals(usual) ? bestFit : fit(other, other.equals("\t"));
      if (fit.rows() > bestFit.rows()
          || (fit.rows() == bestFit.rows() && fit.rows() > 0 && fit.width() > bestFit.width())) {
        best = other;
        bestFit = fit;
      }
    }
    return best;
  }

  private Fit fit(String candidate, boolean expected) throws IOException {
    Map<Integer, Integer> counts = new TreeMap<>();
    boolean firstIsCut = false;
    boolean cutsValues = false;
    int seen = 0;
    // Quotes seem broken under the wrong delimiter. Under the right one, reading tells the fault.
    try (CsvReader<String[]> reader = open(candidate)) {
      for (Iterator<String[]> each = reader.iterator(); seen < HEAD_ROWS && each.hasNext(); ) {
        Row row = new Row(0, each.next(), null);
        if (row.filled() > 0 && seen++ == 0) {
          firstIsCut = row.size() > 1;
        }
        if (row.filled() > 0 && row.size() > 1) {
          counts.merge(row.size(), 1, Integer::sum);
          cutsValues = cutsValues || row.filledColumns().anyMatch(i -> row.value(i).isValue());
        }
      }
    } catch (CsvParseException | UncheckedIOException e) {
      seen++;
    }
    Map.Entry<Integer, Integer> usual =
        counts.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry(1, 0));
    int regular = usual.getValue();
    // A few lines with a semicolon in them do not make a list of names a table.
    boolean plausible =
        regular * 3 >= seen
            && (firstIsCut
                || (regular > 1
                    && (expected || cutsValues || usual.getKey() > 2 || regular * 5 >= seen * 4)));
    return new Fit(plausible ? regular : 0, usual.getKey());
  }

  private CsvReader<String[]> open(String separator) throws IOException {
    return CsvReader.builder()
        .fieldSeparator(separator)
        // The library needs a quote; Unicode reserves this one as no character.
        .quoteCharacter(job.settings().quoted() ? '"' : '\uFFFF')
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(false)
        .trimWhitespacesAroundQuotes(job.settings().quoted())
        .maxBufferSize(2 * MAX_ROW_CHARS)
        .build(
            StringArrayHandler.of(
                limits ->
                    limits
                        .maxFieldSize(MAX_ROW_CHARS)
                        .maxRecordSize(MAX_ROW_CHARS)
                        .maxFields(1 << 20)),
            Encodings.open(file, encoding));
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    int number = 0;
    try (CsvReader<String[]> reader = open(delimiter)) {
      for (Iterator<String[]> each = reader.iterator(); hasNext(each, number + 1); ) {
        job.stopIfCancelled();
        if (!visitor.visit(checked(++number, each.next()))) {
          return;
        }
      }
    }
  }

  private boolean hasNext(Iterator<String[]> each, int number) throws IOException {
    try {
      return each.hasNext();
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw wrongEncoding();
      }
      throw e.getCause();
    } catch (CsvParseException e) {
      throw job.refusal(
          "a quoted cell in row "
              + number
              + " does not end properly, or the row is over 8 MB. Close its quote, and write a quote inside a cell as \"\". If this file does not quote its cells, pass "
              + job.setting("quote", "none")
              + ".");
    }
  }

  private Row checked(int number, String[] cells) {
    int last = cells.length - 1;
    if (cells[last].endsWith("\u001A")) {
      // Old Windows tools end a file with Ctrl-Z.
      cells[last] = cells[last].substring(0, cells[last].length() - 1);
    }
    for (String cell : cells) {
      if (cell.indexOf('\0') >= 0) {
        throw job.refusal(
            "row "
                + number
                + " holds a NUL character, so it is not plain text. If it is UTF-16, pass --encoding utf-16le; if it is a workbook, rename it to .xlsx.");
      } else if (cell.length() > 1 && joinsRows(cell, cells.length)) {
        throw job.refusal(
            "the \" in row "
                + number
                + " may be a ditto mark, or open a cell that runs over several lines. If it is a ditto mark, pass "
                + job.setting("quote", "none")
                + ". If not, pass "
                + job.setting("quote", "\"")
                + ".");
      }
    }
    Row row = new Row(number, cells, null);
    if (row.end() > TableJob.MAX_COLUMNS) {
      throw job.tooManyColumns();
    }
    return cells.length > TableJob.MAX_COLUMNS
        ? new Row(number, Arrays.copyOf(cells, TableJob.MAX_COLUMNS), null)
        : row;
  }

  /**
   * Two marks that each stand alone in a cell read as one quoted cell, which swallows the rows
   * between.
   */
  private boolean joinsRows(String cell, int width) {
    if (!isBoundary(cell.charAt(0))
        || !isBoundary(cell.charAt(cell.length() - 1))
        || job.settings().quote() != null) {
      return false;
    }
    return (cell.contains("\n") || cell.contains("\r")) && cell.contains(delimiter) && width > 1;
  }

  private boolean isBoundary(char c) {
    return c == '\n' || c == '\r' || c == delimiter.charAt(0);
  }

  private QueriaException wrongEncoding() {
    return job.refusal(
        encoding.equals("UTF-8")
            ? "it is not UTF-8. If it is Shift_JIS, as Excel saves CSV in Japan, pass --encoding cp932, or for this file alone "
                + job.setting("encoding", "cp932")
                + ". Or save it again as CSV UTF-8 or as a workbook. Other encodings are euc-jp and utf-16."
            : "it is not "
                + encoding.replace("windows-31j", "cp932")
                + ". Give this file its own encoding, as in "
                + job.setting("encoding", "utf-8")
                + ".");
  }
}
