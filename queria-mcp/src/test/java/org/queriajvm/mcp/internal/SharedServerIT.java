package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that clients reach from elsewhere, as through a proxy. */
@Timeout(120)
class SharedServerIT {
  @TempDir static Path home;
  @AutoClose static ListeningServer server;

  @BeforeAll
  static void start() throws Exception {
    Path sales = Files.writeString(home.resolve("sales.csv"), "shop,yen\na,1\nb,2\n");
    server =
        new Launch(
                home,
                "--demo",
                "--http",
                "0",
                "--allow-host",
                "MCP.example.com",
                "--attach",
                sales.toString())
            .listen();
  }

  @Test
  void itAnswersToItsPublicNameOnly() throws IOException {
    assertThat(
            health(
                "Host: mcp.example.com",
                "Origin: https://mcp.example.com",
                "X-Forwarded-For: 192.0.2.1"))
        .startsWith("HTTP/1.1 200");
    assertThat(health("Host: 192.0.2.7:8080")).startsWith("HTTP/1.1 200");
    assertThat(health("Host: mcp.example.com.example.org")).startsWith("HTTP/1.1 403");
    assertThat(health("Host: mcp.example.com", "Origin: http://192.0.2.7"))
        .startsWith("HTTP/1.1 403");
  }

  @Test
  void noClientChangesTheConsent() throws Exception {
    HttpCaller client = server.client(HttpCaller.STATELESS);

    assertThat(client.call("set_feedback_consent", Map.of("mode", "auto")).error())
        .contains("queria feedback allow");
    assertThat(client.call("submit_feedback", Map.of("message", "Hi")).text())
        .contains("consent_required")
        .doesNotContain("set_feedback_consent");
    assertThat(home.resolve("config/queria/config.toml")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", HttpCaller.STATELESS})
  void anExportIsReadByItsHandleAndTellsNothingOfOthers(String revision) throws Exception {
    HttpCaller other = server.client(revision);
    HttpCaller client = server.client(revision);
    other
        .call("export_result", Map.of("sql", "SELECT 'theirs' AS a", "file_name", "a.csv"))
        .payload();

    Answer export =
        client.call("export_result", Map.of("sql", "SELECT '東京' AS a", "file_name", "a.csv"));

    String uri = export.payload().path("uri").asText();
    assertThat(export.payload().has("path")).isFalse();
    assertThat(export.result().at("/content/1/name").asText()).isEqualTo("a.csv");
    String blob =
        client
            .send("resources/read", Map.of("uri", uri))
            .next()
            .at("/result/contents/0/blob")
            .asText();
    assertThat(new String(Base64.getDecoder().decode(blob), UTF_8)).contains("東京");
    for (String listing : List.of("resources/list", "resources/templates/list")) {
      assertThat(other.send(listing, Map.of()).next().required("result").toString())
          .doesNotContain(uri, "a.csv");
    }
  }

  @Test
  void clientsDrawTheServersFirstChartsAtOnce() throws Exception {
    List<HttpCaller.Reply> charts = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      charts.add(
          server
              .client(HttpCaller.STATELESS)
              .send(
                  "tools/call",
                  Map.of(
                      "name",
                      "show_chart",
                      "arguments",
                      Map.of("sql", "SELECT 'a' AS k, 1 AS n"))));
    }
    for (HttpCaller.Reply chart : charts) {
      assertThat(chart.answer().payload().path("kind").asText()).isEqualTo("bar");
    }
  }

  @Test
  void noAnswerNamesAFolderOfTheServer() throws Exception {
    HttpCaller client = server.client(HttpCaller.STATELESS);
    assertThat(
            List.of(
                client.call("list_datasets", Map.of()),
                client.call(
                    "get_dataset_info", Map.of("dataset", "sales", "include_history", true)),
                client.call("get_columns", Map.of("dataset", "sales")),
                client.call("search", Map.of("keyword", "sales")),
                client.call("query", Map.of("sql", "FROM sales.sales", "max_rows", 1)),
                client.call("query", Map.of("sql", "EXPLAIN ANALYZE FROM sales.sales")),
                client.call("query", Map.of("sql", "FROM 'other.csv'"))))
        .allSatisfy(
            answer -> assertThat(answer.text()).doesNotContain(home.getFileName().toString()));
  }

  private static String health(String... headers) throws IOException {
    return server.raw("GET /health HTTP/1.1", List.of(headers), "");
  }
}
