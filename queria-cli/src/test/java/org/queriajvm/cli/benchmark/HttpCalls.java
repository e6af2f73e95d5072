package org.queriajvm.cli.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The server over HTTP: what a call costs beside stdio, and how it bears many clients. */
final class HttpCalls {
  private static final int CLIENTS = 50;
  private static final int CALLS = 10_000;
  private static final int STAGES = 5;
  private static final String ZIP_CODES =
      "SELECT zipcode FROM zipcode.main.mart_zipcode ORDER BY 1";
  private static final String CITIES =
      "SELECT prefecture, count(*) AS n FROM lg_code.main.mart_lg_code GROUP BY 1";

  /** One client keeps all of these running: a crash, too much memory, and two without end. */
  private static final List<String> HARMFUL =
      List.of(
          "SELECT count((repeat('[', 100000 + length(city)) || repeat(']', 100000 + length(city)))::JSON::VARIANT)"
              + " FROM lg_code.main.mart_lg_code WHERE city = '"
              + Stores.JOIN_ANSWER
              + "'",
          "SELECT len(range(3000000000))",
          "SELECT sum(hash(a.range, b.range)) FROM range(10000000) a, range(10000000) b",
          "SELECT levenshtein(repeat('a', 3000000), repeat('b', 3000000))");

  private record Server(Process process, URI uri) implements AutoCloseable {
    static Server start(Rig rig, Stores stores) throws Exception {
      Process process =
          rig.queria(stores.postal().toString(), "mcp", "--http", "0", "--max-memory", "2GB")
              .with("QUERIA_HTTP_TOKEN", HttpToolClient.TOKEN)
              .builder()
              .redirectError(ProcessBuilder.Redirect.PIPE)
              .start();
      String line =
          process
              .errorReader(UTF_8)
              .lines()
              .filter(each -> each.startsWith("Serving"))
              .findFirst()
              .orElseThrow();
      CompletableFuture<?> unused =
          CompletableFuture.runAsync(
              () -> process.errorReader(UTF_8).lines().forEach(System.err::println));
      return new Server(process, URI.create(line.substring(line.indexOf("http"))));
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  private HttpCalls() {}

  static Figures besideStdio(Rig rig, Stores stores) throws Exception {
    Figures figures =
        new Figures(
            "A warm call over HTTP", "Call", "stdio", "HTTP, in a session", "HTTP, 2026-07-28");
    McpSession stdio = new McpSession(rig.queria(stores.postal().toString(), "mcp"));
    try (Server server = Server.start(rig, stores)) {
      HttpToolClient session = new HttpToolClient(server.uri(), "session", true);
      HttpToolClient stateless = new HttpToolClient(server.uri(), "stateless", false);
      Map<String, String> search = Map.of("keyword", Stores.KEYWORD);
      Map<String, String> query = Map.of("sql", "SELECT 42");
      addMedians(
          figures,
          "`search`",
          new Race()
              .enterTask("stdio", () -> stdio.search(Stores.KEYWORD))
              .enterTask("session", () -> session.call("search", search, Stores.SEARCH_ANSWER))
              .enterTask(
                  "stateless", () -> stateless.call("search", search, Stores.SEARCH_ANSWER)));
      addMedians(
          figures,
          "`query` of `SELECT 42`",
          new Race()
              .enterTask("stdio", () -> stdio.query("SELECT 42", "[[42]]"))
              .enterTask("session", () -> session.call("query", query, "[[42]]"))
              .enterTask("stateless", () -> stateless.call("query", query, "[[42]]")));
    } finally {
      stdio.end();
    }
    return figures;
  }

  private static void addMedians(Figures figures, String call, Race race) throws Exception {
    figures.add(
        Stream.concat(Stream.of(call), race.medians(300, 500).values().stream().map(Figures::time))
            .toArray(String[]::new));
  }

  static Figures underLoad(Rig rig, Stores stores) throws Exception {
    Figures figures =
        new Figures(
            CLIENTS + " clients over HTTP",
            "Calls so far",
            "Failed",
            "Median",
            "Slowest",
            "Harmful ones stopped",
            "Server, resident",
            "Engines, resident");
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Server server = Server.start(rig, stores)) {
      List<HttpToolClient> clients = new ArrayList<>();
      for (int i = 0; i < CLIENTS; i++) {
        clients.add(new HttpToolClient(server.uri(), "client " + i, i % 2 == 0));
      }
      AtomicInteger stopped = new AtomicInteger();
      HttpToolClient harmful = clients.remove(0);
      HARMFUL.forEach(sql -> threads.execute(() -> repeat(harmful, sql, stopped)));

      AtomicInteger failed = new AtomicInteger();
      for (int stage = 1; stage <= STAGES; stage++) {
        Queue<Double> times = new ConcurrentLinkedQueue<>();
        AtomicInteger left = new AtomicInteger(CALLS / STAGES);
        threads.invokeAll(
            clients.stream()
                .map(client -> Executors.callable(() -> work(client, left, times, failed)))
                .toList());
        figures.add(
            String.format(Locale.ROOT, "%,d", stage * CALLS / STAGES),
            failed.toString(),
            Figures.time(Race.median(List.copyOf(times))),
            Figures.time(Collections.max(times)),
            stopped.toString(),
            Figures.size(Program.residentBytes(server.process().toHandle())),
            Figures.size(server.process().descendants().mapToLong(Program::residentBytes).sum()));
      }
    } finally {
      threads.shutdownNow();
    }
    return figures;
  }

  private static void repeat(HttpToolClient client, String sql, AtomicInteger stopped) {
    try {
      while (true) {
        String answer =
            client
                .send("tools/call", Map.of("name", "query", "arguments", Map.of("sql", sql)))
                .body();
        if (answer.contains("DuckDB crashed")
            || answer.contains("memory")
            || answer.contains("time limit")) {
          stopped.incrementAndGet();
        }
      }
    } catch (Exception e) {
      // The measurement is over.
    }
  }

  private static void work(
      HttpToolClient client, AtomicInteger left, Queue<Double> times, AtomicInteger failed) {
    for (int number = left.decrementAndGet(); number >= 0; number = left.decrementAndGet()) {
      int which = number;
      try {
        times.add(Race.millisOf(() -> mixedCall(client, which)));
      } catch (Exception e) {
        failed.incrementAndGet();
        System.err.println(e);
      }
    }
  }

  /** A second page counts with its first, and the reading of an export with its writing. */
  private static void mixedCall(HttpToolClient client, int number) throws Exception {
    int percent = number % 100;
    if (percent == 0) {
      client.call("show_chart", Map.of("sql", CITIES), "image/png");
    } else if (percent == 1) {
      String export =
          client.call("export_result", Map.of("sql", CITIES, "file_name", "a.csv"), "uri");
      client.request("resources/read", Map.of("uri", field(export, "uri")), "blob");
    } else if (percent == 2) {
      String page = client.call("query", Map.of("sql", ZIP_CODES), "next_cursor");
      client.call(
          "query",
          Map.of("sql", ZIP_CODES, "cursor", field(page, "next_cursor")),
          "rows 101 to 200");
    } else if (percent < 10) {
      client.call("query", Map.of("sql", Stores.JOIN), Stores.JOIN_ANSWER);
    } else if (percent < 40) {
      String sql =
          "SELECT city, %d FROM lg_code.main.mart_lg_code WHERE city = '%s'"
              .formatted(number, Stores.JOIN_ANSWER);
      client.call("query", Map.of("sql", sql), Stores.JOIN_ANSWER + "\"," + number + "]");
    } else if (percent < 70) {
      client.call("search", Map.of("keyword", Stores.KEYWORD), Stores.SEARCH_ANSWER);
    } else if (percent < 90) {
      client.call("get_columns", Map.of("dataset", "zipcode", "table", "mart_zipcode"), "lg_code");
    } else {
      client.request("tools/list", Map.of(), "export_result");
    }
  }

  private static String field(String json, String name) {
    return Pattern.compile("\"" + name + "\":\"([^\"]+)\"")
        .matcher(json)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
