package org.queriajvm.cli.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.testing.DatasetWriter;
import org.queriajvm.duckdb.testing.FolderHost;

/** A table of very many small files: in DuckDB itself, in a folder, and cached from a host. */
final class ShardedTable {
  private static final int FILE_ROWS = 100;
  private static final String TABLE = "d.t";
  private static final Duration LEAST_TIMED = Duration.ofSeconds(1);

  private record Question(String name, String sql, String answer) {}

  @FunctionalInterface
  private interface Caller {
    void call(String sql) throws Exception;
  }

  private final Rig rig;
  private final Figures figures =
      new Figures(
          "Many small files",
          "What",
          "Files",
          "CPU, DuckDB",
          "CPU, folder",
          "CPU, host",
          "Resident, DuckDB",
          "Resident, folder",
          "Resident, host");
  private int calls;

  private ShardedTable(Rig rig) {
    this.rig = rig;
  }

  static Figures measure(Rig rig) throws Exception {
    ShardedTable table = new ShardedTable(rig);
    table.measure(2_000);
    table.measure(20_000);
    return table.figures;
  }

  private void measure(int files) throws Exception {
    Path store = rig.scratch.resolve("shards-" + files);
    new DatasetWriter(store, "d")
        .shardedTable("t", "法人", "i AS id, md5(i::VARCHAR) AS code", files, FILE_ROWS)
        .finish();
    String reader =
        "read_parquet("
            + Sql.text(store.resolve("datasets/queria/d/tables/main/t") + "/*/*.parquet")
            + ", hive_partitioning = false)";
    long rows = (long) files * FILE_ROWS;
    Question first = new Question("`LIMIT 1`", "SELECT code FROM d.t LIMIT 1", "cfcd208495d5");
    Question sum =
        new Question("Sum", "SELECT sum(id) FROM d.t", String.valueOf(rows * (rows - 1) / 2));
    String count = String.format(Locale.ROOT, "%,d", files);
    try (FolderHost host = new FolderHost(store, Duration.ZERO)) {
      List<String> stores = List.of(store.toString(), host.url());
      add("Sum, empty cache", count, Cost.NONE, commands(stores, sum, 1));
      host.resetCounts();
      for (Question question : List.of(first, sum)) {
        String bare = question.sql().replace(TABLE, reader);
        int runs = question.equals(sum) ? 1 : rig.fewRuns() + 2;
        add(
            question.name() + ", command",
            count,
            rig.stockDriver(bare).medianCost(question.answer(), runs),
            commands(stores, question, runs));
        add(
            question.name() + ", MCP call",
            count,
            warmDuckDb(bare, question.answer()),
            List.of(warmServer(stores.get(0), question), warmServer(stores.get(1), question)));
      }
      if (host.bytes() > 10_000) {
        throw new IllegalStateException("The cache was not warm: " + host.bytes() + " bytes");
      }
    }
  }

  private List<Cost> commands(List<String> stores, Question question, int runs) throws Exception {
    return List.of(
        rig.queria(stores.get(0), "sql", question.sql()).medianCost(question.answer(), runs),
        rig.queria(stores.get(1), "sql", question.sql()).medianCost(question.answer(), runs));
  }

  private Cost warmServer(String store, Question question) throws Exception {
    McpSession session = new McpSession(rig.queria(store, "mcp"));
    double millis =
        cpuOfCall(sql -> session.query(sql, question.answer()), question.sql(), session::cpuMillis);
    Cost cost = new Cost(millis, session.peakBytes());
    session.end();
    return cost;
  }

  /** It runs in this JVM, whose size says nothing. */
  private Cost warmDuckDb(String bare, String answer) throws Exception {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (Connection duckdb = DuckDb.open()) {
      Caller caller =
          sql -> {
            if (!DuckDb.query(duckdb, sql, row -> row.getString(1)).get(0).startsWith(answer)) {
              throw new IllegalStateException(sql + " did not answer " + answer);
            }
          };
      return new Cost(cpuOfCall(caller, bare, () -> system.getProcessCpuTime() / 1e6), -1);
    }
  }

  /** Returns the mean of a round of calls that follows a round to warm up. */
  private double cpuOfCall(Caller caller, String sql, DoubleSupplier cpuMillis) throws Exception {
    caller.call(sql);
    round(caller, sql);
    double before = cpuMillis.getAsDouble();
    int made = round(caller, sql);
    return (cpuMillis.getAsDouble() - before) / made;
  }

  /** The system counts CPU time in steps of 10 ms, so short calls are made many times. */
  private int round(Caller caller, String sql) throws Exception {
    long end = System.nanoTime() + LEAST_TIMED.toNanos();
    int before = calls;
    do {
      // A comment makes each text new, so that nothing remembered of a statement can help.
      caller.call(sql + " -- " + ++calls);
    } while (System.nanoTime() < end);
    return calls - before;
  }

  private void add(String what, String files, Cost duckdb, List<Cost> ours) {
    figures.add(
        what,
        files,
        duckdb.cpu(),
        ours.get(0).cpu(),
        ours.get(1).cpu(),
        duckdb.resident(),
        ours.get(0).resident(),
        ours.get(1).resident());
  }
}
