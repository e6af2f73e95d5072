package org.queriajvm.duckdb.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.common.Digests;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.spi.text.JsonText;

/**
 * Writes a dataset in the FDL layout: Parquet files, and the DuckLake tables that a reader needs.
 */
public final class DatasetWriter {

  private static final Map<String, String> LAKE_TYPES =
      Map.of(
          "BIGINT", "int64", "INTEGER", "int32", "DOUBLE", "float64", "VARCHAR", "varchar", "DATE",
          "date");
  private static final String CATALOG =
      """
      CREATE TABLE ducklake_metadata(key VARCHAR, value VARCHAR, scope VARCHAR, scope_id BIGINT);
      CREATE TABLE ducklake_snapshot(snapshot_id BIGINT, snapshot_time TIMESTAMPTZ, schema_version BIGINT);
      CREATE TABLE ducklake_schema(schema_id BIGINT, {life}, schema_name VARCHAR, {path});
      CREATE TABLE ducklake_table(table_id BIGINT, {life}, schema_id BIGINT, table_name VARCHAR, {path});
      CREATE TABLE ducklake_view(view_id BIGINT, {life}, schema_id BIGINT, view_name VARCHAR, sql VARCHAR);
      CREATE TABLE ducklake_column(column_id BIGINT, {life}, table_id BIGINT, column_order BIGINT,
        column_name VARCHAR, column_type VARCHAR, initial_default VARCHAR, parent_column BIGINT);
      CREATE TABLE ducklake_data_file(data_file_id BIGINT, table_id BIGINT, {life}, {path}, file_format VARCHAR,
        record_count BIGINT, file_size_bytes BIGINT, footer_size BIGINT);
      CREATE TABLE ducklake_delete_file(delete_file_id BIGINT, table_id BIGINT, {life}, data_file_id BIGINT, {path});
      CREATE TABLE ducklake_file_column_stats(data_file_id BIGINT, table_id BIGINT, column_id BIGINT,
        min_value VARCHAR, max_value VARCHAR);
      CREATE TABLE ducklake_inlined_data_tables(table_id BIGINT, table_name VARCHAR, schema_version BIGINT);
      CREATE TABLE ducklake_tag(object_id BIGINT, {life}, key VARCHAR, value VARCHAR);
      CREATE TABLE ducklake_column_tag(table_id BIGINT, column_id BIGINT, {life}, key VARCHAR, value VARCHAR);
      INSERT INTO ducklake_metadata(key, value) VALUES ('version', '1.0'), ('data_path', 'tables/');
      INSERT INTO ducklake_snapshot VALUES (0, '2026-01-01 00:00:00+00', 0);
      INSERT INTO ducklake_schema VALUES (0, 0, NULL, 'main', 'main/', true)
      """
          .replace("{life}", "begin_snapshot BIGINT, end_snapshot BIGINT")
          .replace("{path}", "path VARCHAR, path_is_relative BOOLEAN");

  /** Above this many open files, DuckDB would split a shard into several. */
  private static final int SHARDS_AT_ONCE = 100;

  private final Path store;
  private final String version;
  private final String fileTag;
  private final Path root;
  private final Path metadata;
  private final Connection duckdb;
  private long ids;
  private int rowGroupSize = 122_880;

  public DatasetWriter(Path store, String name) throws IOException, SQLException {
    this(store, name, 1);
  }

  /** Writes the dataset's version of that number, beside its others. */
  public DatasetWriter(Path store, String name, int number) throws IOException, SQLException {
    version = versionId(number);
    fileTag = number == 1 ? "" : "-v" + number;
    this.store = store;
    root = store.resolve("datasets/queria/" + name);
    metadata = Files.createDirectories(root.resolve("versions/" + version)).resolve("metadata.db");
    duckdb = DuckDb.open();
    DuckDb.execute(
        duckdb,
        "ATTACH "
            + Sql.text(metadata.toString())
            + " AS lake (BLOCK_SIZE 16384); USE lake; BEGIN; "
            + CATALOG);
  }

  public static String versionId(int number) {
    return "01a20000-0000-7000-8000-%012d".formatted(number);
  }

  public DatasetWriter rowGroupSize(int rows) {
    rowGroupSize = rows;
    return this;
  }

  /** Adds a table whose columns are {@code select} over the row number {@code i}. */
  public DatasetWriter table(String name, String comment, String select, long rows, int files)
      throws IOException, SQLException {
    String options = declare(name, comment, select);
    long table = ids;
    for (int part = 0; part < files; part++) {
      DuckDb.execute(
          duckdb,
          "COPY (SELECT %s FROM range(%d, %d) t(i)) TO %s (%s)"
              .formatted(
                  select,
                  rows * part / files,
                  rows * (part + 1) / files,
                  Sql.text(
                      folderOf(name).resolve("part-" + part + fileTag + ".parquet").toString()),
                  options));
    }
    return register(table, name, files, part -> "part-" + part + fileTag + ".parquet");
  }

  /** Like {@link #table}, with each file in a folder {@code shard=N}. Quick for many files. */
  public DatasetWriter shardedTable(
      String name, String comment, String select, int files, int rowsEach)
      throws IOException, SQLException {
    String options = declare(name, comment, select);
    long table = ids;
    for (long from = 0; from < files; from += SHARDS_AT_ONCE) {
      DuckDb.execute(
          duckdb,
          "COPY (SELECT %s, i // %d AS shard FROM range(%d, %d) t(i)) TO %s (%s, PARTITION_BY shard, OVERWRITE_OR_IGNORE)"
              .formatted(
                  select,
                  rowsEach,
                  from * rowsEach,
                  Math.min(files, from + SHARDS_AT_ONCE) * rowsEach,
                  Sql.text(folderOf(name).toString()),
                  options));
    }
    return register(table, name, files, shard -> "shard=" + shard + "/data_0.parquet");
  }

  private Path folderOf(String table) throws IOException {
    return Files.createDirectories(root.resolve("tables/main/" + table));
  }

  /** Enters a table and its columns, and returns the options with which to write its files. */
  private String declare(String name, String comment, String select) throws SQLException {
    long table = ++ids;
    insert("table", table, 0, null, 0, name, name + "/", true);
    insert("tag", table, 0, null, "comment", comment);
    StringJoiner fieldIds = new StringJoiner(", ", "{", "}");
    int id = 0;
    for (List<String> column :
        DuckDb.query(
            duckdb,
            "DESCRIBE SELECT " + select + " FROM range(1) t(i)",
            row -> List.of(row.getString(1), row.getString(2)))) {
      insert(
          "column",
          ++id,
          0,
          null,
          table,
          id,
          column.get(0),
          LAKE_TYPES.get(column.get(1)),
          null,
          null);
      insert("column_tag", table, id, 0, null, "comment", comment + "の" + column.get(0));
      fieldIds.add(Sql.name(column.get(0)) + ": " + id);
    }
    return "FORMAT parquet, ROW_GROUP_SIZE " + rowGroupSize + ", FIELD_IDS " + fieldIds;
  }

  public DatasetWriter view(String name, String sql) throws SQLException {
    insert("view", ++ids, 0, null, 0, name, sql);
    return this;
  }

  /** Publishes the dataset, and lists it in the store's index. */
  public void finish() throws IOException, SQLException {
    DuckDb.execute(duckdb, "COMMIT");
    duckdb.close();

    writeJson(
        metadata.resolveSibling("version.json"),
        Map.of(
            "fdl",
            "0.1",
            "id",
            version,
            "created_at",
            "2026-01-01T00:00:00Z",
            "metadata",
            Map.of(
                "path",
                "metadata.db",
                "bytes",
                Files.size(metadata),
                "sha256",
                Digests.sha256(metadata))));
    writeJson(root.resolve("fdl.json"), Map.of("fdl", "0.1"));
    Files.writeString(root.resolve("HEAD"), "ref: refs/heads/main\n");
    Files.writeString(
        Files.createDirectories(root.resolve("refs/heads")).resolve("main"), version + "\n");
    try (Stream<Path> datasets = Files.list(root.getParent())) {
      writeJson(
          store.resolve("index.json"),
          Map.of("datasets", datasets.map(folder -> "queria/" + folder.getFileName()).toList()));
    }
  }

  /** Enters the files with the bounds of the first column, which is every table's key. */
  private DatasetWriter register(long table, String name, int files, IntFunction<String> fileName)
      throws IOException, SQLException {
    Path folder = folderOf(name);
    List<String> names = IntStream.range(0, files).mapToObj(fileName).toList();
    String paths = Sql.list(names.stream().map(folder::resolve).map(Sql::file));
    DuckDb.execute(
        duckdb,
        """
        INSERT INTO ducklake_data_file SELECT %1$d + n, %2$d, 0, NULL, path, true, 'parquet', num_rows, file_size_bytes, footer_size
          FROM parquet_file_metadata(%3$s) JOIN unnest(%4$s) WITH ORDINALITY f(path, n) ON replace(file_name, '\\', '/') = %5$s || path;
        INSERT INTO ducklake_file_column_stats SELECT %1$d + file_index + 1, %2$d, 1, min(#1), max(#1)
          FROM read_parquet(%3$s, hive_partitioning = false) GROUP BY file_index
        """
            .formatted(
                ids,
                table,
                paths,
                Sql.list(names.stream().map(Sql::text)),
                Sql.text(folder.toString().replace('\\', '/') + "/")));
    ids += files;
    return this;
  }

  private void insert(String table, @Nullable Object... values) throws SQLException {
    StringJoiner row = new StringJoiner(", ", "INSERT INTO ducklake_" + table + " VALUES (", ")");
    for (Object value : values) {
      row.add(value == null ? "NULL" : Sql.text(value.toString()));
    }
    DuckDb.execute(duckdb, row.toString());
  }

  private static void writeJson(Path file, Map<String, ?> content) throws IOException {
    Files.writeString(file, JsonText.of(content));
  }
}
