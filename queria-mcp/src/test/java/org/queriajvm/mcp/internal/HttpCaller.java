package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.spi.text.Handles;

/** One client of an HTTP server, in any revision. */
final class HttpCaller {
  static final String STATELESS = "2026-07-28";

  private static final HttpClient HTTP = HttpClient.newHttpClient();

  /** A response whose headers have come. Closing it hangs up. */
  record Reply(int id, HttpResponse<InputStream> response, BufferedReader lines)
      implements AutoCloseable {
    /** Returns the next message, or a missing node if the response ends first. */
    JsonNode next() throws IOException {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith("data: ") || line.startsWith("{")) {
          return RunningServer.json(line.replaceFirst("^data: ", ""));
        }
      }
      return RunningServer.json("");
    }

    Answer answer() throws IOException {
      return new Answer(next().required("result"));
    }

    @Override
    public void close() throws IOException {
      response.body().close();
    }
  }

  private final URI uri;
  private final String revision;
  private final Map<String, String> headers = new HashMap<>();
  private final String name = Handles.next();
  private int lastId;

  HttpCaller(URI uri, String token, String revision) throws IOException, InterruptedException {
    this.uri = uri;
    this.revision = revision;
    headers.put("Authorization", "Bearer " + token);
    headers.put("Content-Type", "application/json");
    if (!revision.equals(STATELESS)) {
      Reply opened =
          send(
              "initialize",
              Map.of("protocolVersion", revision, "capabilities", Map.of(), "clientInfo", info()));
      assertThat(opened.next().at("/result/protocolVersion").asText()).isEqualTo(revision);
      headers.put(
          "Mcp-Session-Id", opened.response().headers().firstValue("Mcp-Session-Id").orElseThrow());
    }
    headers.put("MCP-Protocol-Version", revision);
  }

  Reply send(String method, Map<String, ?> given) throws IOException, InterruptedException {
    Map<String, Object> meta = new HashMap<>(Map.of("progressToken", "p"));
    if (revision.equals(STATELESS)) {
      meta.put(RunningServer.VERSION, revision);
      meta.put("io.modelcontextprotocol/clientCapabilities", Map.of());
      meta.put("io.modelcontextprotocol/clientInfo", info());
    }
    Map<String, Object> params = new HashMap<>(given);
    params.put("_meta", meta);
    String body =
        WireJson.write(
            Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params));
    HttpResponse<InputStream> response =
        HTTP.send(
            request()
                .header("Mcp-Method", method)
                .header("Mcp-Name", String.valueOf(params.getOrDefault("name", params.get("uri"))))
                .POST(BodyPublishers.ofString(body))
                .build(),
            BodyHandlers.ofInputStream());
    return new Reply(
        lastId, response, new BufferedReader(new InputStreamReader(response.body(), UTF_8)));
  }

  Reply sendQuery(String sql) throws IOException, InterruptedException {
    return send("tools/call", Map.of("name", "query", "arguments", Map.of("sql", sql)));
  }

  Answer call(String tool, Map<String, ?> arguments) throws IOException, InterruptedException {
    return send("tools/call", Map.of("name", tool, "arguments", arguments)).answer();
  }

  void cancel(int id) throws IOException, InterruptedException {
    String body =
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":"
            + id
            + "}}";
    assertThat(post(body).statusCode()).isEqualTo(202);
  }

  HttpResponse<String> post(String body) throws IOException, InterruptedException {
    return exchange("POST", BodyPublishers.ofString(body));
  }

  HttpResponse<String> exchange(String method, HttpRequest.BodyPublisher body)
      throws IOException, InterruptedException {
    return HTTP.send(request().method(method, body).build(), BodyHandlers.ofString());
  }

  private HttpRequest.Builder request() {
    HttpRequest.Builder request = HttpRequest.newBuilder(uri);
    headers.forEach(request::header);
    return request;
  }

  private Map<String, String> info() {
    return Map.of("name", name, "version", "1");
  }
}
