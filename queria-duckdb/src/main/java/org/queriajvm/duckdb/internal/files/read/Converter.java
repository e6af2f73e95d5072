package org.queriajvm.duckdb.internal.files.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.sql.DuckDb;
import org.queriajvm.duckdb.internal.sql.Sql;
import org.queriajvm.internal.model.ColumnInfo;
import org.queriajvm.internal.model.Description;
import org.queriajvm.internal.model.TableInfo;
import org.queriajvm.internal.port.Work;

/** Turns files into Parquet, in a DuckDB that sees only the scratch folder. */
public final class Converter implements AutoCloseable {
  /** Raise this whenever the same file would come out differently. */
  public static final int VERSION = 1;

  private final Path scratch;

  public Converter(Path scratch, @Nullable String encoding, Work work) {
    this.scratch = scratch;
  }

  /** Writes each table of the file into the scratch folder, under a name that starts with id. */
  public List<ConvertedTable> convert(
      SourceFile file, Map<String, ReadSettings> settings, String id) throws IOException {
    Path input = scratch.resolve(id + ".csv");
    try (InputStream in = file.content().open()) {
      Files.copy(in, input);
    }
    String out = Sql.text(scratch.resolve(id + ".parquet").toString());
    String cast =
        settings.getOrDefault(file.stem(), ReadSettings.NONE).types().containsKey("geometry")
            ? " REPLACE (geometry::GEOMETRY AS geometry)"
            : "";
    try (Connection db = DuckDb.open()) {
      DuckDb.execute(
          db, "COPY (SELECT *" + cast + " FROM read_csv(" + Sql.file(input) + ")) TO " + out);
      List<ColumnInfo> columns =
          DuckDb.query(
              db,
              "DESCRIBE FROM " + out,
              row -> new ColumnInfo(row.getString(1), row.getString(2), Description.NONE, null));
      long rows = DuckDb.query(db, "SELECT count(*) FROM " + out, row -> row.getLong(1)).get(0);
      return List.of(
          new ConvertedTable(
              new TableInfo(
                  file.schema(),
                  file.stem(),
                  false,
                  false,
                  Description.NONE,
                  rows,
                  null,
                  columns,
                  null),
              id + ".parquet",
              List.of()));
    } catch (SQLException e) {
      return List.of(
          ConvertedTable.unreadable(
              file.schema(), file.stem(), file.path() + " cannot be read as CSV."));
    }
  }

  @Override
  public void close() {}
}
