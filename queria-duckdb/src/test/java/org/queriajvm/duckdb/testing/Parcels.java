package org.queriajvm.duckdb.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.common.sql.Sql;

/**
 * The table {@code moj.parcels}, laid out like the service's largest: row groups of 16,384 rows and
 * about 1 MB, in the order of the prefectures.
 */
public record Parcels(Path file, int groups) {
  public static final int PREFECTURES = 47;
  public static final int GROUP_ROWS = 16_384;

  /** Each prefecture gets the same number of row groups. */
  public static Parcels write(Path store, int groups) throws IOException, SQLException {
    long rows = (long) groups * GROUP_ROWS;
    new DatasetWriter(store, "moj")
        .rowGroupSize(GROUP_ROWS)
        .table(
            "parcels",
            "筆",
            "i AS id, lpad((i // "
                + rows / PREFECTURES
                + " + 1)::VARCHAR, 2, '0') AS pref, (hash(i) % 100000)::INTEGER AS area,"
                + " hash(i, 1) / 1e18 AS x, hash(i, 2) / 1e18 AS y, md5(i::VARCHAR) AS shape",
            rows,
            1)
        .finish();
    return new Parcels(
        store.resolve("datasets/queria/moj/tables/main/parcels/part-0.parquet"), groups);
  }

  public long footerBytes() throws SQLException {
    return number("SELECT footer_size FROM parquet_file_metadata(" + Sql.file(file) + ")");
  }

  /** Returns the size of the column chunks that meet a condition on {@code parquet_metadata}. */
  public long bytesOf(String chunks) throws SQLException {
    return number(
        "SELECT sum(total_compressed_size) FROM parquet_metadata("
            + Sql.file(file)
            + ") WHERE "
            + chunks);
  }

  private static long number(String sql) throws SQLException {
    try (Connection duckdb = DuckDb.open()) {
      return DuckDb.query(duckdb, sql, row -> row.getLong(1)).get(0);
    }
  }
}
