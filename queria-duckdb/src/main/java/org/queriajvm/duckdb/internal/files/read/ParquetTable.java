package org.queriajvm.duckdb.internal.files.read;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Takes a Parquet file as it is, unless DuckDB would read other values than it holds. */
final class ParquetTable {

  private ParquetTable() {}

  static void convert(Workbench bench, Job job) throws IOException, SQLException {
    ReadSettings settings = job.settings();
    if (!settings.names().isEmpty()
        || !settings.types().isEmpty()
        || !settings.fillDown().isEmpty()) {
      throw job.refusal(
          "Parquet keeps its own names and types. Remove 'names', 'types' and 'fill_down'"
              + job.inSettings()
              + ", and use SQL instead.");
    }
    job.copyTo(job.output(), bench);
    List<String> wide =
        bench.query(
            "SELECT name FROM parquet_schema("
                + Sql.file(job.output())
                + ") WHERE precision > "
                + InferredTypes.DECIMAL_DIGITS,
            row -> row.getString(1));
    if (!wide.isEmpty()) {
      throw job.refusal(
          Job.quoted(wide.get(0))
              + " is a decimal of more than "
              + InferredTypes.DECIMAL_DIGITS
              + " digits, which DuckDB would round. Export it again as text or as a narrower decimal, or leave it out.");
    }
  }
}
