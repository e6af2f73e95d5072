package org.queriajvm.duckdb.internal.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Reads a CSV or TSV file into a grid. DuckDB parses it, with all of its guessing turned off. */
final class DelimitedText {
  private static final byte[] UTF_8_BOM = "\uFEFF".getBytes(UTF_8);
  private static final int HEAD_ROWS = 200;
  private static final int SPARE_COLUMNS = 2;
  private static final Pattern ERROR_ROW = Pattern.compile("CSV Error on Line: (\\d+)");

  private record Dialect(String delimiter, int regularRows, int usualWidth, int width) {}

  private final Workbench bench;
  private final Job job;
  private final Path staged;
  private final StringBuilder head = new StringBuilder();
  private boolean hasEmptyLines;

  DelimitedText(Workbench bench, Job job) {
    this.bench = bench;
    this.job = job;
    this.staged = bench.file("staged.csv");
  }

  /** Decodes strictly. A byte order mark declares UTF-8, whatever the other files are in. */
  static Reader reader(Job job, String encoding) throws IOException {
    InputStream in = new BufferedInputStream(job.open());
    in.mark(UTF_8_BOM.length);
    if (Arrays.equals(in.readNBytes(UTF_8_BOM.length), UTF_8_BOM)) {
      return new InputStreamReader(in, UTF_8.newDecoder());
    }
    in.reset();
    return new InputStreamReader(in, Charset.forName(encoding).newDecoder());
  }

  Grid read(String usualDelimiter, @Nullable String optionEncoding)
      throws IOException, SQLException {
    String encoding =
        requireNonNullElse(job.settings().encoding(), requireNonNullElse(optionEncoding, "UTF-8"));
    try {
      stage(encoding);
    } catch (CharacterCodingException e) {
      throw job.refusal(
          encoding.equals("UTF-8")
              ? "it is not UTF-8. If it is Shift_JIS, as Excel saves CSV in Japan, pass --encoding cp932, or set 'encoding: cp932'"
                  + job.inSettings()
                  + ". Other encodings are euc-jp and utf-16."
              : "it is not "
                  + encoding.replace("windows-31j", "cp932")
                  + ". Give this file its own encoding, such as 'encoding: utf-8' or 'encoding: utf-16',"
                  + job.inSettings()
                  + ".");
    }
    try {
      return load(dialect(usualDelimiter));
    } catch (SQLException e) {
      Matcher row = ERROR_ROW.matcher(String.valueOf(e.getMessage()));
      if (!row.find()) {
        throw e;
      }
      throw malformed(row.group(1), String.valueOf(e.getMessage()));
    } finally {
      Files.delete(staged);
    }
  }

  /** Copies the text as UTF-8 with one kind of line end, since DuckDB refuses a mixture. */
  private void stage(String encoding) throws IOException {
    try (Reader in = reader(job, encoding);
        Writer out = Files.newBufferedWriter(staged)) {
      char[] chunk = new char[1 << 16];
      StringBuilder text = new StringBuilder();
      char previous = '\n';
      for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
        bench.stopIfCancelled();
        text.setLength(0);
        for (int i = 0; i < length; i++) {
          char c = chunk[i];
          if (c == '\0') {
            throw job.refusal(
                "it holds NUL characters, so it is not "
                    + encoding
                    + " text. If it is UTF-16, pass --encoding utf-16le;"
                    + " if it is a workbook, rename it to .xlsx.");
          } else if (c == '\r' || (c == '\n' && previous != '\r')) {
            boolean empty = previous == '\n' || previous == '\r';
            hasEmptyLines |= empty;
            text.append(empty ? Grid.EMPTY_LINE + "\n" : "\n");
          } else if (c != '\n' && c != '\u001A' && c != '\uFEFF') {
            // Old Windows tools end a file with Ctrl-Z.
            text.append(c);
          }
          previous = c;
        }
        if (head.length() < 1 << 20) {
          head.append(text);
        }
        out.append(text);
      }
      out.append("\n" + Grid.END + "\n");
    }
  }

  /** Takes the delimiter that cuts the most rows into the same number of cells. */
  private Dialect dialect(String usual) throws SQLException {
    String set = job.settings().delimiter();
    Dialect best = measure(requireNonNullElse(set, usual));
    for (String other : set == null ? List.of(",", "\t", ";", "|") : List.<String>of()) {
      if (!other.equals(usual) && head.indexOf(other) >= 0) {
        Dialect rival = measure(other);
        if (rival.regularRows() > best.regularRows()
            || (rival.regularRows() == best.regularRows()
                && rival.regularRows() > 0
                && rival.usualWidth() > best.usualWidth())) {
          best = rival;
        }
      }
    }
    return best;
  }

  private Dialect measure(String delimiter) throws SQLException {
    long perLine =
        head.toString()
            .lines()
            .limit(HEAD_ROWS)
            .mapToLong(line -> line.chars().filter(c -> c == delimiter.charAt(0)).count())
            .max()
            .orElse(0);
    // A row with line breaks in its cells is wider than any of its lines.
    int room = (int) Math.min(Job.MAX_COLUMNS + 1, 4 * perLine + 32);
    List<Integer> widths;
    try {
      widths = widths(delimiter, room);
    } catch (SQLException e) {
      if (!ERROR_ROW.matcher(String.valueOf(e.getMessage())).find()) {
        throw e;
      }
      // Quotes seem broken under the wrong delimiter. Under the right one, loading tells the fault.
      return new Dialect(delimiter, 0, 1, (int) perLine + 1);
    }
    int usualWidth =
        widths.stream()
            .filter(width -> width > 1)
            .distinct()
            .max(Comparator.comparingInt(width -> Collections.frequency(widths, width)))
            .orElse(1);
    int regular = usualWidth == 1 ? 0 : Collections.frequency(widths, usualWidth);
    // A few lines with a semicolon in them do not make a list of names a table.
    boolean plausible =
        regular * 3L >= widths.stream().filter(width -> width > 0).count()
            && (regular > 1 || widths.get(0) > 1);
    return new Dialect(
        delimiter,
        plausible ? regular : 0,
        usualWidth,
        widths.stream().max(Integer::compare).orElse(0));
  }

  /** Returns how many cells each of the first rows has. */
  private List<Integer> widths(String delimiter, int room) throws SQLException {
    return bench.query(
        "FROM "
            + Grid.readCsv(staged, delimiter, job.settings().quoted(), room, false)
            + " LIMIT "
            + HEAD_ROWS,
        row -> {
          int width = 0;
          while (width < room && row.getString(width + 1) != null) {
            width++;
          }
          return Grid.END.equals(row.getString(1)) ? 0 : width;
        });
  }

  private Grid load(Dialect dialect) throws SQLException {
    if (dialect.width() > Job.MAX_COLUMNS) {
      throw job.tooManyColumns();
    }
    Grid grid =
        new Grid(bench.file("grid.parquet"), dialect.width() + SPARE_COLUMNS, dialect.delimiter());
    // An empty line can also lie inside a quoted cell.
    String cells =
        hasEmptyLines ? "replace(COLUMNS(*), " + Sql.text(Grid.EMPTY_LINE) + ", '')" : "*";
    bench.writeParquet(
        "SELECT "
            + cells
            + " FROM "
            + Grid.readCsv(
                staged, dialect.delimiter(), job.settings().quoted(), grid.width(), true),
        grid.file());
    List<@Nullable String> end =
        bench
            .texts(
                "SELECT count(*), count(*) FILTER (c0 = " + Sql.text(Grid.END) + ")" + grid.from())
            .get(0);
    if ("0".equals(end.get(1))) {
      // The broken row is counted only if a cell of it came before the quote.
      throw malformed(end.get(0) + " or the next", "unterminated quote");
    }
    return grid;
  }

  private QueriaException malformed(String row, String error) {
    if (error.contains("unterminated quote")) {
      return job.refusal(
          "a quoted cell in row "
              + row
              + " does not end properly. Close its quote, and write a quote inside a cell as \"\"."
              + " If this file does not quote its cells, set 'quote: none'"
              + job.inSettings()
              + ".");
    }
    if (error.contains("Expected Number of Columns")) {
      return GridTable.tooManyCells(job, row);
    }
    return job.refusal(
        "row " + row + " is over 8 MB, or has a quote that never closes. Correct it.");
  }
}
