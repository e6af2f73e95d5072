package org.queriajvm.duckdb.internal.attach.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.attach.read.Workbook.SheetTable;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.ColumnInfo;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.TableInfo;

/**
 * Turns a file into Parquet. A fault of the file becomes its table's problem; others are thrown.
 */
public final class Converter implements AutoCloseable {
  /** Raise this whenever the same file would come out differently. */
  public static final int VERSION = 10;

  /**
   * What to convert.
   *
   * @param alone the file is the dataset's only table
   * @param encoding of a text file whose settings name none; null for UTF-8
   * @param settings by table name; fails for a table whose settings are at fault
   * @param asWritten every cell is wanted as text, in place of the table
   */
  public record Request(
      String dataset,
      SourceFile file,
      boolean alone,
      @Nullable String encoding,
      Function<String, ReadSettings> settings,
      boolean asWritten) {}

  @FunctionalInterface
  private interface Conversion {
    List<ConvertedTable> run(TableJob job) throws IOException, SQLException;
  }

  private final ScratchDatabase database;
  private final Request request;
  private final CallContext context;

  private Converter(Path scratch, Request request, CallContext context) {
    this.database = new ScratchDatabase(scratch, context);
    this.request = request;
    this.context = context;
  }

  /** Writes each table of the file into the scratch folder. */
  public static List<ConvertedTable> convert(Request request, Path scratch, CallContext context)
      throws IOException {
    try (Converter converter = new Converter(scratch, request, context)) {
      return converter.attempt(request.file().stem(), request.file().path(), 0, converter::convert);
    }
  }

  private List<ConvertedTable> convert(TableJob job) throws IOException, SQLException {
    SourceFormat format = requireNonNull(SourceFormat.of(request.file().name()));
    if (format == SourceFormat.PARQUET) {
      ParquetTable.convert(database, job);
      return List.of(finished(job, false));
    }
    Path copy = job.copy(request.file().content(), database.file("source"));
    if (format == SourceFormat.WORKBOOK) {
      return workbook(job, copy);
    }
    String own = job.settings().encoding();
    RowSource rows =
        format == SourceFormat.JSON
            ? new JsonRows(job, copy, requireNonNullElse(own, "UTF-8"))
            : new CsvRows(
                job,
                copy,
                format == SourceFormat.TSV ? "\t" : ",",
                requireNonNullElse(own, requireNonNullElse(request.encoding(), "UTF-8")));
    return List.of(write(job, rows, false));
  }

  private List<ConvertedTable> workbook(TableJob whole, Path copy) throws IOException {
    List<ConvertedTable> tables = new ArrayList<>();
    try (Workbook workbook = Workbook.open(copy, whole)) {
      List<SheetTable> sheets = workbook.tables(whole);
      for (SheetTable sheet : sheets) {
        tables.addAll(
            attempt(
                sheet.table(),
                whole.label() + ", sheet " + sheet.sheet().name(),
                tables.size(),
                job -> {
                  ConvertedTable table =
                      write(job, sheet.sheet().rows().apply(job), sheet.hidden());
                  noteCover(table.table(), sheets, job);
                  return List.of(table);
                }));
      }
    }
    return tables;
  }

  /** A first sheet with a single column is more often a cover than the data. */
  private void noteCover(TableInfo table, List<SheetTable> sheets, TableJob job) {
    List<SheetTable> others =
        sheets.stream()
            .filter(other -> !other.hidden() && !other.table().equals(job.table()))
            .toList();
    if (table.name().equals(request.file().stem())
        && job.settings().sheet() == null
        && (table.columns().size() == 1 || Objects.equals(table.rows(), 0L))
        && !others.isEmpty()) {
      job.note(
          "this sheet may be a cover. The others are the tables "
              + others.stream().map(SheetTable::table).collect(joining(", "))
              + ". To give another the workbook's name, pass "
              + job.setting("sheet", others.get(0).sheet().name())
              + ".");
    }
  }

  private ConvertedTable write(TableJob job, RowSource rows, boolean hidden)
      throws IOException, SQLException {
    if (request.asWritten()) {
      StagedTable.writeAsWritten(database, job, rows);
    } else {
      new TableReader(database, job, rows).convert();
    }
    return finished(job, hidden);
  }

  private List<ConvertedTable> attempt(String table, String label, int index, Conversion conversion)
      throws IOException {
    String problem;
    try {
      Path output = database.file(index + ".parquet");
      return conversion.run(
          new TableJob(
              request,
              table,
              label,
              request.settings().apply(table),
              output,
              context,
              new ArrayList<>()));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (QueriaException e) {
      if (e.code() != ErrorCode.BAD_DATA) {
        throw e;
      }
      problem = e.getMessage();
    } catch (SQLException e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      // A full disk or a cleared cache is no fault of the file, and must not be remembered as one.
      if (cause.startsWith("IO Error") || cause.startsWith("Out of Memory")) {
        throw new IOException(e);
      }
      problem =
          label
              + ": DuckDB cannot read it ("
              + database.withoutPaths(cause)
              + "). Correct that and save it again.";
    }
    return List.of(ConvertedTable.unreadable(schema(), name(table), problem));
  }

  private ConvertedTable finished(TableJob job, boolean hidden) throws SQLException {
    String from = " FROM " + ScratchDatabase.parquet(job.output());
    List<ColumnInfo> columns =
        database.query(
            "DESCRIBE" + from,
            row -> new ColumnInfo(row.getString(1), row.getString(2), Description.NONE, null));
    long rows = database.query("SELECT count(*)" + from, row -> row.getLong(1)).get(0);
    TableInfo table =
        new TableInfo(
            schema(),
            name(job.table()),
            false,
            hidden || request.asWritten(),
            Description.NONE,
            rows,
            null,
            columns,
            null);
    return new ConvertedTable(table, job.output().getFileName().toString(), job.notes());
  }

  private String schema() {
    return request.asWritten() ? SourceFile.AS_WRITTEN : request.file().schema();
  }

  private String name(String table) {
    return request.asWritten() ? request.file().asWrittenName(table) : table;
  }

  @Override
  public void close() throws IOException {
    database.close();
  }
}
