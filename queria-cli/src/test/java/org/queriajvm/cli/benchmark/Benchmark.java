package org.queriajvm.cli.benchmark;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures the built program and prints Markdown. {@code queria-cli/benchmark} starts it. */
@Command(
    name = "queria-cli/benchmark",
    description = "Measure Queria. docs/performance.md has the method.")
public final class Benchmark implements Callable<Integer> {
  enum Part {
    START,
    SERVER,
    HTTP,
    CLIENTS,
    LIBRARY,
    JDBC,
    SEARCH,
    CATALOG,
    COLD,
    MEMORY,
    EXPORT,
    CHART,
    FILES,
    GROWTH,
    SHARDS,
    PARCELS
  }

  @Parameters(
      paramLabel = "PART",
      description =
          "Any of start, server, http, clients, library, jdbc, search, catalog, cold, memory, export, chart, files, growth, shards, parcels. Default: all.")
  List<Part> parts = List.of(Part.values());

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs of each short command. Default: 15.")
  int runs = 15;

  @Option(names = "--own-data", description = "Generate the store even if ../shared is there.")
  boolean ownData;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help and exit.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    try (Rig rig = new Rig(Path.of(System.getProperty("queria.checkout")), Math.max(1, runs))) {
      Stores stores = new Stores(rig, ownData);
      System.out.printf(
          "Java %s, %s %s, %d cores. Store: %s.%n",
          Runtime.version(),
          System.getProperty("os.name"),
          System.getProperty("os.arch"),
          Runtime.getRuntime().availableProcessors(),
          stores.describePostal());
      rig.prepareFastStart();
      for (Part part : parts) {
        double before = load();
        Figures figures = measure(part, rig, stores);
        System.out.printf(
            Locale.ROOT, "%n%s%nLoad average: %.1f before, %.1f after.%n", figures, before, load());
      }
    }
    return 0;
  }

  private static Figures measure(Part part, Rig rig, Stores stores) throws Exception {
    return switch (part) {
      case START -> StartUp.measure(rig, stores);
      case SERVER -> WarmServer.measure(rig, stores);
      case HTTP -> HttpCalls.besideStdio(rig, stores);
      case CLIENTS -> HttpCalls.underLoad(rig, stores);
      case LIBRARY -> LibraryOverhead.measure(rig, stores);
      case JDBC -> JdbcStreaming.measure(rig, stores);
      case SEARCH -> WarmSearch.measure(rig);
      case CATALOG -> CatalogSize.measure(rig, stores);
      case COLD -> ColdQueries.measure(rig, stores);
      case MEMORY -> PeakMemory.measure(rig, stores);
      case EXPORT -> Exports.measure(rig, stores);
      case FILES -> AttachedFiles.measure(rig);
      case CHART -> ChartTimes.measure(rig, stores);
      case GROWTH -> Growth.measure(rig, stores);
      case SHARDS -> ShardedTable.measure(rig);
      case PARCELS -> ManyRowGroups.measure(rig);
    };
  }

  private static double load() {
    return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
  }
}
