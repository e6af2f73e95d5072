package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** All tools from both clients of the MCP Java SDK, checked against their output schemas. */
@Timeout(120)
class SdkClientsIT {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** {@code expected} is ASCII, because the classic client reads with the default charset. */
  private record Use(String tool, Map<String, Object> arguments, String expected) {}

  private static final List<Use> USES =
      List.of(
          new Use("list_datasets", Map.of(), "[census, "),
          new Use("search", Map.of("keyword", "population", "limit", 1), "truncated=true"),
          new Use("search", Map.of("keyword", "zzzzzz"), "notes=["),
          new Use(
              "get_dataset_info",
              Map.of("dataset", "geo", "include_readme", true),
              "[datasource, geo]"),
          new Use("get_schema", Map.of("dataset", "census"), "[pref, population, "),
          new Use(
              "get_columns",
              Map.of("dataset", "geo", "table", "prefectures"),
              "[prefectures, geometry, GEOMETRY"),
          new Use(
              "query",
              Map.of("sql", "SELECT count(*), NULL, [1] FROM geo.prefectures"),
              "[[47, null, [1]]]"),
          new Use("export_result", Map.of("sql", "SELECT 1", "file_name", "a.csv"), "rows=1"),
          new Use("show_chart", Map.of("sql", "SELECT 'a' AS k, 1 AS n"), "kind=bar"),
          new Use("list_docs", Map.of(), "[reference/mcp-tools, reference, "),
          new Use("show_doc", Map.of("name", "feedback"), "markdown=---"),
          new Use("submit_feedback", Map.of("message", "Hi"), "consent_required"),
          new Use("set_feedback_consent", Map.of("mode", "review"), "mode=review"),
          new Use("submit_feedback", Map.of("message", "Hi"), "needs_approval"),
          new Use("submit_feedback", Map.of("message", ""), "rejected"),
          new Use("set_feedback_consent", Map.of("mode", "auto"), "mode=auto"),
          new Use("submit_feedback", Map.of("message", "Hi"), "status=sent"));

  @AutoClose Host service;
  private Launch launch;
  private Launch overHttp;

  @BeforeEach
  void prepare(@TempDir Path home) throws IOException {
    service = Host.feedbackService();
    launch = new Launch(home, "--demo").withService(service);
    overHttp = new Launch(home, "--demo", "--http", "0").withService(service);
  }

  @Test
  void theClientThatOpensWithInitialize() {
    useWithInitialize(new StdioClientTransport(parameters(), McpJsonDefaults.getMapper()));
  }

  @Test
  void theClientThatOpensWithInitializeOverHttp() throws Exception {
    try (ListeningServer server = overHttp.listen()) {
      useWithInitialize(
          HttpClientStreamableHttpTransport.builder(server.uri.resolve("/").toString())
              .requestBuilder(
                  HttpRequest.newBuilder().header("Authorization", "Bearer " + server.token))
              .build());
    }
  }

  @Test
  void theClientOfRevision20260728() {
    try (StdioMcpClientTransport transport =
        StdioMcpClientTransport.builder(parameters()).start()) {
      useStateless(transport);
    }
  }

  @Test
  void theClientOfRevision20260728OverHttp() throws Exception {
    try (ListeningServer server = overHttp.listen()) {
      useStateless(
          HttpClientMcpTransport.builder(server.uri)
              .requestCustomizer(
                  McpHttpRequestCustomizer.fromSync(
                      (request, headers, context) ->
                          headers.set("Authorization", "Bearer " + server.token)))
              .build());
    }
  }

  private void useWithInitialize(McpClientTransport transport) {
    try (McpSyncClient client =
        McpClient.sync(transport)
            .initializationTimeout(PATIENCE)
            .requestTimeout(PATIENCE)
            .build()) {
      assertThat(client.initialize().protocolVersion()).isEqualTo("2025-11-25");
      Map<String, Map<String, Object>> schemas = new HashMap<>();
      client.listTools().tools().forEach(tool -> schemas.put(tool.name(), tool.outputSchema()));

      useEveryTool(
          schemas,
          use ->
              client
                  .callTool(
                      McpSchema.CallToolRequest.builder(use.tool())
                          .arguments(use.arguments())
                          .build())
                  .structuredContent());
      assertThat(client.callTool(McpSchema.CallToolRequest.builder("query").build()).isError())
          .isTrue();
    }
  }

  private void useStateless(
      io.modelcontextprotocol.modern.client.transport.McpClientTransport transport) {
    var client =
        io.modelcontextprotocol.modern.client.McpClient.sync(transport)
            .roundTimeout(PATIENCE)
            .build();
    assertThat(client.discover().instructions()).contains("東京都");
    Map<String, Map<String, Object>> schemas = new HashMap<>();
    client
        .listTools()
        .list()
        .tools()
        .forEach(tool -> schemas.put(tool.name(), tool.outputSchema()));

    useEveryTool(
        schemas,
        use -> client.tool(use.tool()).arguments(use.arguments()).call().structuredContent());
    assertThat(client.tool("query").call().isError()).isTrue();
  }

  private void useEveryTool(Map<String, Map<String, Object>> schemas, Function<Use, Object> call) {
    assertThat(schemas)
        .containsOnlyKeys(USES.stream().map(Use::tool).distinct().toList())
        .hasSize(12);
    for (Use use : USES) {
      Object content = call.apply(use);
      assertThat(String.valueOf(content)).as(use.toString()).contains(use.expected());
      assertThat(
              McpJsonDefaults.getSchemaValidator()
                  .validate(schemas.get(use.tool()), content)
                  .errorMessage())
          .isNull();
    }
    assertThat(service.received).hasSize(1);
  }

  /** The SDK adds these variables to the test's own, so those of a developer are blanked. */
  private ServerParameters parameters() {
    List<String> command = launch.command();
    return ServerParameters.builder(command.get(0))
        .args(command.subList(1, command.size()))
        .env(launch.variables())
        .addEnvVar("QUERIA_TOKEN", "")
        .addEnvVar("QUERIA_FEEDBACK_URL", "")
        .build();
  }
}
