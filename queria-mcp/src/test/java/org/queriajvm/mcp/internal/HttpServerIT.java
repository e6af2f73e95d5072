package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One server on loopback, with four engines, which all these tests' clients share. */
@Timeout(120)
class HttpServerIT {
  private static final String SESSIONS = "2025-11-25";
  private static final String COUNT = "SELECT count(*) FROM geo.prefectures";
  private static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}""";

  @TempDir static Path home;
  @AutoClose static ListeningServer server;

  @BeforeAll
  static void start() throws Exception {
    server = new Launch(home, "--demo", "--http", "0", "--max-memory", "400MB").listen();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void itBindsToLoopbackAndKeepsItsTokenPrivate() throws IOException {
    Path file = home.resolve("config/queria/http-token-v1");
    assertThat(server.uri.getHost()).isEqualTo("127.0.0.1");
    assertThat(file).hasContent(server.token);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(server.running.log()).hasLineCount(2);
    assertThat(server.running.process().getInputStream().available()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POST /mcp HTTP/1.1      | Origin: http://localhost:PORT           | 200
          POST /mcp HTTP/1.1      | Authorization: bearer TOKEN             | 200
          POST /mcp HTTP/1.1      | Authorization:                          | 401
          POST /mcp HTTP/1.1      | Authorization: Bearer TOKEN0            | 401
          DELETE /mcp HTTP/1.1    | Authorization:                          | 401
          POST /mcp HTTP/1.1      | Host: other.example:PORT                | 403
          POST /mcp HTTP/1.1      | Origin: http://other.example:PORT       | 403
          POST /mcp HTTP/1.1      | Origin: http://localhost:1              | 403
          POST /mcp HTTP/1.1      | Origin: null                            | 403
          POST /mcp HTTP/1.1      | X-Forwarded-For: 192.0.2.1              | 403
          POST /mcp HTTP/1.0      | Accept: */*                             | 403
          GET /health HTTP/1.1    | Authorization:                          | 200
          GET /other/mcp HTTP/1.1 | Accept: */*                             | 404
          GET /mcp HTTP/1.1       | Accept: text/event-stream               | 405
          POST /mcp HTTP/1.1      | Content-Type: text/plain                | 415
          POST /mcp HTTP/1.1      | Content-Length: 4000001                 | 413
          POST /mcp HTTP/1.1      | Content-Length: many                    | 400
          POST /%2e%2e/%zz HTTP/1.1 | Accept: */*                           | 400
          """)
  void aRequestIsJudgedByItsHeaders(String start, String header, int status) throws IOException {
    Map<String, String> headers = new HashMap<>();
    for (String line :
        List.of(
            "Host: 127.0.0.1:PORT",
            "Authorization: Bearer TOKEN",
            "Content-Type: application/json",
            "Content-Length: " + INITIALIZE.length(),
            header)) {
      headers.put(
          line.split(":", -1)[0],
          line.replace("PORT", "" + server.uri.getPort()).replace("TOKEN", server.token));
    }
    headers.values().removeIf(line -> line.endsWith(":"));

    assertThat(server.raw(start, List.copyOf(headers.values()), INITIALIZE))
        .startsWith("HTTP/1.1 " + status)
        .doesNotContainIgnoringCase("jetty", "exception", "stackTrace");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id":                                                     | -32700
          ''                                                         | -32700
          []                                                         | -32600
          {"id":1}                                                   | -32600
          {"id":1.5,"method":"ping"}                                 | -32600
          {"id":1,"method":"nothing"}                                | -32601
          {"id":1,"method":"tools/call","params":3}                  | -32602
          {"id":1,"method":"tools/call","params":{"name":"qery"}}    | -32602
          {"id":1,"method":"initialize","params":{"clientInfo":[]}}  | -32602
          {"id":1,"method":"resources/read","params":{"uri":"a:b"}}  | -32002
          """)
  void aFlawedMessageGetsItsCodeAndNoStackTrace(String body, int code) throws Exception {
    assertThat(server.client(SESSIONS).post(body).body())
        .contains("\"code\":" + code)
        .doesNotContain("Exception", "stackTrace", "java.");
  }

  @Test
  void aClientThatSendsAllOfALongBodyBeforeItReadsSeesTheRefusal() throws IOException {
    List<String> headers =
        List.of(
            "Host: localhost",
            "Authorization: Bearer " + server.token,
            "Content-Type: application/json",
            "Content-Length: 20000000");
    assertThat(server.raw("POST /mcp HTTP/1.1", headers, " ".repeat(20_000_000)))
        .startsWith("HTTP/1.1 413");
  }

  @Test
  void aLongBodyOfUnstatedLengthIsRefusedToo() throws Exception {
    byte[] body = new byte[4_000_001];
    assertThat(
            server
                .client(SESSIONS)
                .exchange(
                    "POST", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                .statusCode())
        .isEqualTo(413);
  }

  @ParameterizedTest
  @ValueSource(strings = {SESSIONS, HttpCaller.STATELESS})
  void argumentsAndValuesAreAsOverStdio(String revision) throws Exception {
    assertThat(
            server
                .client(revision)
                .call(
                    "query",
                    Map.of(
                        "sql",
                        "SELECT '𠮷田', 9007199254740993, 0.1::DOUBLE FROM range(3)",
                        "max_rows",
                        "1"))
                .rows())
        .matches("\\[\\[\"𠮷田\",\"?9007199254740993\"?,0.1]]");
  }

  @Test
  void eachSessionKeepsItsOwnRevision() throws Exception {
    HttpCaller newer = server.client(SESSIONS);
    HttpCaller older = server.client("2025-03-26");
    Map<String, String> export = Map.of("sql", "SELECT 1", "file_name", "a.csv");

    assertThat(newer.call("export_result", export).result().path("content")).hasSize(2);
    assertThat(older.call("export_result", export).result().path("content")).hasSize(1);
    assertThat(
            older
                .post(
                    "[{\"id\":1,\"method\":\"ping\"},{\"method\":\"x\"},{\"id\":\"b\",\"method\":\"ping\"}]")
                .body())
        .isEqualTo(
            "[{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}},{\"jsonrpc\":\"2.0\",\"id\":\"b\",\"result\":{}}]");
  }

  @Test
  void onlyItsOwnSessionCancelsACall() throws Exception {
    HttpCaller owner = server.client(SESSIONS);
    HttpCaller.Reply endless = owner.sendQuery(RunningServer.ENDLESS);
    server.running.awaitBusy();

    server.client(SESSIONS).cancel(endless.id());
    server.client(HttpCaller.STATELESS).cancel(endless.id());
    server.running.awaitBusy();
    server.running.awaitBusy();

    owner.cancel(endless.id());
    assertThat(endless.next().isMissingNode()).isTrue();
    server.running.awaitIdle();
  }

  @Test
  void endingASessionStopsItsCalls() throws Exception {
    HttpCaller client = server.client(SESSIONS);
    HttpCaller.Reply endless = client.sendQuery(RunningServer.ENDLESS);

    assertThat(client.exchange("DELETE", BodyPublishers.noBody()).statusCode()).isEqualTo(200);

    assertThat(endless.next().isMissingNode()).isTrue();
    assertThat(client.sendQuery(COUNT).response().statusCode()).isEqualTo(404);
    server.running.awaitIdle();
  }

  @ParameterizedTest
  @ValueSource(strings = {SESSIONS, HttpCaller.STATELESS})
  void aClientThatFloodsIsRefusedAloneAndHangingUpStopsItsWork(String revision) throws Exception {
    HttpCaller greedy = server.client(revision);
    List<HttpCaller.Reply> calls = new ArrayList<>();
    for (int i = 0; i < 128; i++) {
      calls.add(greedy.sendQuery(RunningServer.ENDLESS));
    }

    HttpCaller.Reply refused = greedy.sendQuery(COUNT);
    assertThat(refused.response().statusCode()).isEqualTo(429);
    assertThat(refused.next().path("id").asInt()).isEqualTo(refused.id());
    assertThat(server.client(revision).sendQuery(COUNT).answer().rows()).isEqualTo("[[47]]");

    for (HttpCaller.Reply call : calls) {
      call.close();
    }
    server.running.awaitIdle();
    assertThat(greedy.sendQuery(COUNT).answer().rows()).isEqualTo("[[47]]");
  }
}
