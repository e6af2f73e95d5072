package org.queriajvm.duckdb.internal.sql;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;

/** Opens in-memory DuckDB instances and locks them. */
public final class DuckDb {
  /** Reads the current row of a result. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private DuckDb() {}

  /** Opens an instance that loads no extension by itself and spills nowhere until told where. */
  public static DuckDBConnection open() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("temp_directory", "");
    try {
      return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
    } catch (LinkageError e) {
      throw new QueriaException(
          ErrorCode.UNSUPPORTED,
          "DuckDB cannot start on "
              + System.getProperty("os.name")
              + " "
              + System.getProperty("os.arch")
              + ". It runs on Linux with glibc (x86-64, ARM64), macOS (Apple silicon) and Windows (x86-64).",
          e);
    }
  }

  /** Shuts the instance off from all but these files and folders, for good. */
  public static void lock(Connection connection, Collection<Path> folders, Collection<Path> files)
      throws SQLException {
    execute(
        connection,
        "SET allowed_directories = "
            + Sql.list(folders.stream().map(folder -> Sql.text(folder.toString())))
            + "; SET allowed_paths = "
            + Sql.list(files.stream().map(file -> Sql.text(file.toString())))
            + "; SET enable_external_access = false; SET lock_configuration = true");
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public static <T> List<T> query(Connection connection, String sql, RowReader<T> reader)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<T> read = new ArrayList<>();
      while (rows.next()) {
        read.add(reader.read(rows));
      }
      return read;
    }
  }
}
