package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.queriajvm.mcp.internal.RunningServer.VERSION;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadIT extends Piped {
  private static final Path LAKES =
      Launch.CHECKOUT.resolve("queria-duckdb/src/test/resources/lakes");
  private static final String SQL =
      "SELECT count(*) > 0 FROM (SELECT DISTINCT * FROM plain.other.big)";

  private final CountDownLatch downloading = new CountDownLatch(1);
  private final CountDownLatch hungUp = new CountDownLatch(1);
  private volatile boolean slow = true;
  private volatile boolean limited;

  @AutoClose Host store;

  @BeforeEach
  void startStore() throws IOException {
    store = new Host(this::serve);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void progressGoesOutWhileTheDownloadRunsAndOtherCallsAreAnswered(String revision)
      throws Exception {
    RunningServer server = serverWith();
    int id = sendQuery(server, Map.of("progressToken", "p", VERSION, revision));
    downloading.await();

    long last = 0;
    for (int i = 0; i < 5; i++) {
      JsonNode progress =
          server
              .await(message -> message.path("method").asText().equals("notifications/progress"))
              .path("params");
      assertThat(progress.path("progressToken").asText()).isEqualTo("p");
      assertThat(progress.path("progress").asLong())
          .isStrictlyBetween(last, progress.path("total").asLong() + 1);
      last = progress.path("progress").asLong();
    }
    assertThat(server.query("SELECT count(*) > 0 FROM plain.main.prefectures").rows())
        .isEqualTo("[[true]]");

    slow = false;
    assertThat(server.answer(id).rows()).isEqualTo("[[true]]");
  }

  @Test
  void aWaitForTheRateLimitIsReportedAsProgress() throws Exception {
    limited = true;
    RunningServer server = serverWith();
    int id = sendQuery(server, Map.of("progressToken", 7));

    JsonNode first = server.await(message -> true).path("params");
    limited = false;
    JsonNode second = server.await(message -> true).path("params");

    assertThat(first.path("message").asText()).contains("127.0.0.1", "limits requests");
    assertThat(second.path("progress").asLong()).isGreaterThan(first.path("progress").asLong());
    slow = false;
    assertThat(server.answer(id).rows()).isEqualTo("[[true]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void cancellingHangsUpAndSpoilsNothing(String revision) throws Exception {
    RunningServer server = serverWith();
    int id = sendQuery(server, Map.of(VERSION, revision));
    downloading.await();

    server.cancel(id);

    hungUp.await();
    slow = false;
    assertThat(server.query(SQL).rows()).isEqualTo("[[true]]");
    assertThat(server.finish()).as("an answer, or progress that nobody asked for").isEmpty();
  }

  @Test
  void cancellingOneCallLeavesAnotherThatWantsTheSameBytes() throws Exception {
    RunningServer server = serverWith();
    int first = server.sendQuery(SQL);
    downloading.await();
    int second = server.sendQuery(SQL);

    server.cancel(first);

    hungUp.await();
    slow = false;
    assertThat(server.answer(second).rows()).isEqualTo("[[true]]");
  }

  @Test
  void theTimeLimitHangsUpToo() throws Exception {
    RunningServer server = serverWith("--timeout", "1");
    server.call("get_schema", "{\"dataset\":\"plain\"}").payload();

    assertThat(server.query(SQL).error())
        .contains("time limit of 1 s", "downloaded", "queria pull");

    hungUp.await();
  }

  @Test
  void aDownloadOverTheLimitIsRefusedWithItsSize() throws Exception {
    slow = false;

    assertThat(serverWith("--max-download", "5KB").query(SQL).error())
        .containsPattern("\\d KB")
        .contains("--max-download");
  }

  @Test
  void theHandshakeMakesNoRequestAndAMistypedDatasetLeavesNothingInTheCache() throws Exception {
    RunningServer server = serverWith();
    server.request("initialize", Map.of());
    server.request("tools/list", Map.of());

    server.awaitIdle();
    assertThat(store.received).isEmpty();

    assertThat(server.query("FROM mistyped.main.t").error()).contains("no dataset mistyped");
    try (Stream<Path> cached = Files.walk(home.resolve("cache"))) {
      assertThat(cached).noneMatch(path -> path.toString().contains("mistyped"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", HttpCaller.STATELESS})
  void overHttpProgressGoesOutAndSigtermLetsTheCallFinish(String revision) throws Exception {
    try (ListeningServer server =
        new Launch(home, "--storage-url", store.url(), "--http", "0").listen()) {
      HttpCaller client = server.client(revision);
      HttpCaller.Reply reply = client.sendQuery(SQL);
      downloading.await();
      assertThat(reply.next().at("/params/progressToken").asText()).isEqualTo("p");

      server.running.process().toHandle().destroy();
      while (!server
          .raw("GET /health HTTP/1.1", List.of("Host: localhost"), "")
          .startsWith("HTTP/1.1 503")) {
        Thread.sleep(20);
      }
      assertThat(client.sendQuery("SELECT 1").response().statusCode()).isEqualTo(503);
      slow = false;

      JsonNode message = reply.next();
      while (message.has("method")) {
        message = reply.next();
      }
      assertThat(new Answer(message.required("result")).rows()).isEqualTo("[[true]]");
      server.running.process().waitFor();
      assertThat(server.running.log()).hasLineCount(2);
    }
  }

  private RunningServer serverWith(String... flags) throws IOException {
    return start(
        new Launch(
            home,
            Stream.concat(Stream.of("--storage-url", store.url()), Stream.of(flags))
                .toArray(String[]::new)));
  }

  /** Serves the lakes, with Range. */
  private static int sendQuery(RunningServer server, Map<String, ?> meta) throws IOException {
    return server.send(
        "tools/call", Map.of("name", "query", "arguments", Map.of("sql", SQL), "_meta", meta));
  }

  private void serve(HttpExchange exchange) throws IOException {
    if (limited) {
      exchange.getResponseHeaders().set("Retry-After", "3");
      exchange.sendResponseHeaders(429, -1);
      return;
    }
    String path = exchange.getRequestURI().getPath();
    Path file = LAKES.resolve(path.substring(1));
    if (!Files.isRegularFile(file)) {
      exchange.sendResponseHeaders(404, -1);
      return;
    }
    byte[] body = Files.readAllBytes(file);
    String range = exchange.getRequestHeaders().getFirst("Range");
    if (range != null) {
      String[] ends = range.split("[=-]", -1);
      exchange
          .getResponseHeaders()
          .set("Content-Range", range.replace('=', ' ') + "/" + body.length);
      body = Arrays.copyOfRange(body, Integer.parseInt(ends[1]), Integer.parseInt(ends[2]) + 1);
    }
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.getResponseHeaders().set("Content-Length", String.valueOf(body.length));
      exchange.sendResponseHeaders(200, -1);
      return;
    }
    exchange.sendResponseHeaders(range == null ? 200 : 206, body.length);
    int sent =
        path.contains("/big/") && body.length > 5000 ? drip(body, exchange.getResponseBody()) : 0;
    exchange.getResponseBody().write(body, sent, body.length - sent);
  }

  /** Sends a byte at a time while the store is slow, which would outlast any test. */
  private int drip(byte[] body, OutputStream out) throws IOException {
    int sent = 0;
    try {
      for (; slow; sent++) {
        out.write(body[sent]);
        out.flush();
        downloading.countDown();
        LockSupport.parkNanos(30_000_000);
      }
    } catch (IOException e) {
      hungUp.countDown();
      throw e;
    }
    return sent;
  }
}
