package org.queriajvm.cli.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.queriajvm.Queria;

/** The same question on a local store, and on one with ten times the rows, files or tables. */
final class Growth {
  private static final String SUM =
      "SELECT region, sum(amount) AS total FROM big.events GROUP BY 1";
  private static final String LOOKUP = "SELECT amount AS total FROM big.events WHERE id = 123456";

  private final Rig rig;
  private final Figures figures =
      new Figures(
          "Growth", "What grows", "Command", "At ten times", "Library call", "At ten times");

  private Growth(Rig rig) {
    this.rig = rig;
  }

  static Figures measure(Rig rig, Stores stores) throws Exception {
    Growth growth = new Growth(rig);
    int rows = Stores.EVENT_ROWS / 10;
    List<Path> byRows = List.of(stores.events(rows, 1), stores.events(rows * 10, 1));
    growth.addQuery("200,000 rows: sum by group", byRows, SUM);
    growth.addQuery("200,000 rows: lookup", byRows, LOOKUP);
    List<Path> byFiles = List.of(stores.events(rows, 50), stores.events(rows, 500));
    growth.addQuery("50 files: sum by group", byFiles, SUM);
    growth.addQuery("50 files: lookup", byFiles, LOOKUP);
    List<Path> byTables = List.of(stores.tables(100), stores.tables(1000));
    growth.add(
        "100 tables: search",
        byTables,
        queria -> queria.search("市区町村別の人口"),
        "人口",
        "search",
        "市区町村別の人口");
    growth.addQuery(
        "100 tables: a query on one", byTables, "SELECT sum(amount) AS total FROM d1.t1");
    return growth.figures;
  }

  private void addQuery(String name, List<Path> stores, String sql) throws Exception {
    add(name, stores, queria -> queria.query(sql, 100), "total", "sql", sql);
  }

  private void add(
      String name, List<Path> stores, Consumer<Queria> call, String expected, String... args)
      throws Exception {
    Race commands = new Race();
    for (Path store : stores) {
      commands.enter(store.toString(), () -> rig.queria(store.toString(), args).millis(expected));
    }
    List<Double> medians = new ArrayList<>(commands.medians(1, rig.fewRuns() + 2).values());
    try (Queria small = rig.open(stores.get(0));
        Queria large = rig.open(stores.get(1))) {
      Race calls =
          new Race()
              .enterTask("small", () -> call.accept(small))
              .enterTask("large", () -> call.accept(large));
      medians.addAll(calls.medians(rig.runs * 2, rig.runs * 2).values());
    }
    figures.add(
        Stream.concat(Stream.of(name), medians.stream().map(Figures::time)).toArray(String[]::new));
  }
}
