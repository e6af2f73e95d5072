package org.queriajvm.duckdb.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.internal.testing.LakeWriter;
import org.queriajvm.duckdb.internal.testing.StoreHost;

/** Leaving files out never changes a result: plain DuckDB, on a table of the same rows, agrees. */
class PruningIT {
  private static final int FILES = 8;

  /** Enough further files for the table to be pruned in a folder and on a warm cache. */
  private static final int FILLERS = 260;

  private static final String VIEW = "SELECT * REPLACE (id + 0 AS extra) FROM t WHERE word <> '語3'";
  private static final String INLINED =
      "SELECT range * 61 + 3 AS id, '語' || range AS word, NULL::BIGINT AS maybe, DATE '1999-01-01' AS day, 99::BIGINT AS extra FROM range(4)";

  @TempDir static Path store;
  private static Connection plain;
  @TempDir Path home;

  /** Ids overlap between neighbours, and {@code maybe} is NULL in some rows or in all. */
  private static String rows(int file, String type, String more) {
    return """
        SELECT (%1$d * 20 + range)::%2$s AS id, '語' || ((%1$d * 7 + range // 9) %% 12) AS word,
          CASE WHEN %1$d %% 3 > 0 AND range %% 4 > 0 THEN %1$d * 5 + range %% 7 END AS maybe,
          DATE '2000-01-01' + (%1$d * 10 + range // 3)::INTEGER AS day%3$s FROM range(25)"""
        .formatted(file, type, more);
  }

  private static String early(int file) {
    return rows(file, "INTEGER", "").replace("AS word", "AS old_name");
  }

  private static String late(int file) {
    return rows(file, "BIGINT", ", " + file + " * 10 + range % 3 AS extra");
  }

  /** The early files are from before a column was widened, one renamed and one added. */
  @BeforeAll
  static void write() throws Exception {
    String filler = late(500) + " LIMIT 1";
    new LakeWriter(store, "d")
        .table("early", early(0), early(1), early(2))
        .deleteRows("SELECT range AS pos FROM range(0, 25, 2)")
        .table("t", late(3), late(4), late(5), late(6), late(7), filler)
        .view("v", VIEW)
        .view("timed", "FROM t WHERE id = epoch_us(now()) % 7 % 2 * 150")
        .sql(
            """
            UPDATE ducklake_data_file SET path = 't' || table_id || '/' || path, table_id = 105;
            UPDATE ducklake_delete_file SET path = 't101/' || path, table_id = 105;
            DELETE FROM ducklake_table WHERE table_id = 101;
            UPDATE ducklake_table SET path = '';
            UPDATE ducklake_column SET initial_default = '42' WHERE column_name = 'extra';
            DELETE FROM ducklake_file_column_stats WHERE data_file_id = 107 AND column_id < 3;
            INSERT INTO ducklake_data_file SELECT f.* REPLACE (1000 + range AS data_file_id)
              FROM ducklake_data_file f, range(%1$d) WHERE data_file_id = 111;
            INSERT INTO ducklake_file_column_stats SELECT s.* REPLACE (1000 + range AS data_file_id)
              FROM ducklake_file_column_stats s, range(%1$d) WHERE data_file_id = 111;
            CREATE TABLE ducklake_inlined_delete_105 AS SELECT 109 AS file_id, range AS row_id, 0 AS begin_snapshot FROM range(5);
            CREATE TABLE kept AS SELECT id AS row_id, 0 AS begin_snapshot, NULL::BIGINT AS end_snapshot, * FROM (%2$s);
            INSERT INTO ducklake_inlined_data_tables VALUES (105, 'kept', 0)"""
                .formatted(FILLERS, INLINED))
        .publish();

    String files =
        IntStream.range(0, FILES)
            .mapToObj(
                file ->
                    (file < 3 ? rows(file, "BIGINT", ", 42::BIGINT AS extra") : late(file))
                        + (file == 2
                            ? " WHERE range % 2 = 1"
                            : file == 6 ? " WHERE range >= 5" : ""))
            .collect(joining(" UNION ALL "));
    plain = DuckDb.open();
    DuckDb.execute(
        plain,
        "ATTACH ':memory:' AS d; USE d; CREATE TABLE t AS %s; INSERT INTO t SELECT f.* FROM (%s) f, range(%d); INSERT INTO t %s; CREATE VIEW v AS %s"
            .formatted(files, filler, FILLERS + 1, INLINED, VIEW));
  }

  @AfterAll
  static void close() throws SQLException {
    plain.close();
  }

  @Test
  void randomStatementsGiveDuckDbsRowsFromAFolderAndFromAHost() throws Exception {
    Random random = new Random(16);
    try (StoreHost host = new StoreHost(store);
        Client folder = new Client(store, home.resolve("folder"));
        Client remote = new Client(host, home)) {
      assertThat(remote.rows("SELECT word FROM d.t WHERE id = 3 AND extra = 42")).hasSize(1);
      assertThat(host.paths())
          .as("its file, and the one without bounds")
          .filteredOn(path -> path.endsWith(".parquet"))
          .hasSize(2);
      for (int run = 0; run < 60; run++) {
        String sql = statement(random);
        List<List<Object>> expected = plainRows(sql);
        assertThat(folder.rows(sql)).as(sql).isEqualTo(expected);
        assertThat(run % 2 == 0 ? remote.rows(sql) : remote.query(sql).rows())
            .as(sql)
            .isEqualTo(expected);
      }
    }
  }

  /** The clock moves on between the plan and the run, so the plan's files may be the wrong ones. */
  @Test
  void aFilterOnTheClockFindsItsRow() throws IOException {
    try (Client client = new Client(store, home)) {
      for (int run = 0; run < 5; run++) {
        assertThat(client.rows("FROM d.t WHERE id = epoch_us(now()) % 7 % 2 * 150")).isNotEmpty();
        assertThat(client.rows("FROM d.timed")).isNotEmpty();
      }
    }
  }

  private static String statement(Random random) {
    String from = " FROM " + pick(random, "d.t", "d.t", "d.v");
    String where = " WHERE " + condition(random, 2);
    String limit =
        " LIMIT " + random.nextInt(40) + pick(random, "", " OFFSET " + random.nextInt(120));
    String columns = "SELECT id, word, maybe, extra";
    String order =
        " ORDER BY "
            + pick(random, "id", "id DESC", "maybe NULLS FIRST", "extra DESC")
            + ", id, word, maybe, extra";
    return pick(
        random,
        columns + from + limit,
        columns + from + where + limit,
        columns + from + where + order,
        columns + from + pick(random, where, "") + order + limit,
        columns + " FROM (" + from + limit + ")" + where + order,
        "SELECT count(*), count(maybe), sum(extra)::BIGINT" + from + where,
        "SELECT count(*), (SELECT max(id)" + from + where + ") FROM (" + from + limit + ")",
        "SELECT count(*), (SELECT count(*)" + from + pick(random, where, "") + ")" + from,
        "SELECT count(*), sum(b.extra)::BIGINT FROM (%s) a %s JOIN (FROM d.t WHERE %s) b USING (id)"
            .formatted(from + where, pick(random, "INNER", "LEFT", "FULL"), condition(random, 1)),
        "SELECT count(*), min(word)%s WHERE id %s (SELECT maybe FROM d.t%s)"
            .formatted(from, pick(random, "IN", "NOT IN"), where),
        "SELECT id FROM (%s) UNION SELECT id%s ORDER BY 1".formatted(from + limit, from + where),
        "WITH c AS (%s) SELECT count(*) FROM c x, c y WHERE x.id < 30 AND y.extra = 42"
            .formatted(from + where));
  }

  private static String condition(Random random, int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      return pick(random, "(", "(", "NOT (")
          + condition(random, depth - 1)
          + pick(random, " AND ", " OR ")
          + condition(random, depth - 1)
          + ")";
    }
    String is = pick(random, " = ", " = ", " < ", " <= ", " > ", " >= ", " <> ");
    int number = random.nextInt(180);
    return pick(
        random,
        "id" + is + number,
        "id" + is + number + ".5",
        "id BETWEEN " + number + " AND " + (number + 20),
        "id IN (" + number + ", " + random.nextInt(180) + pick(random, ")", ", NULL)"),
        "word" + is + "'語" + number % 12 + "'",
        "word LIKE '語" + number % 12 + "%'",
        "maybe" + is + number % 45,
        "maybe IS " + pick(random, "NULL", "NOT NULL", "DISTINCT FROM 6", "NOT DISTINCT FROM 6"),
        "day" + is + "DATE '2000-01-01' + " + number % 90,
        "extra" + is + pick(random, "42", "99", String.valueOf(number % 80)));
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static List<List<Object>> plainRows(String sql) throws SQLException {
    return DuckDb.query(
        plain,
        sql,
        row -> {
          List<Object> values = new ArrayList<>();
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            values.add(row.getObject(i));
          }
          return values;
        });
  }
}
