package org.queriajvm.duckdb.internal.workspace;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.bind.Member;
import org.queriajvm.duckdb.internal.lake.TableScan;

/** Decides where the rows of each table come from. */
@FunctionalInterface
public interface TableSource {
  /** Every table is an empty one with the same columns. */
  TableSource STAND_INS = (connection, table) -> null;

  /** Every table is read from its files. */
  TableSource FILES =
      (connection, table) -> TableScan.sql(connection, table.table(), table.dataset()::locate);

  /** Returns the query that gives the table's rows, or null for an empty stand-in. */
  @Nullable String scan(Connection connection, Member table) throws SQLException;
}
