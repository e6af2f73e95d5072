package org.queriajvm.cli.benchmark;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.queriajvm.spi.text.JsonText;

/** One client of a server over HTTP, with a session or in the revision that has none. */
final class HttpToolClient {
  static final String TOKEN = "the-benchmark-token";

  private static final String STATELESS = "2026-07-28";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run).build();

  private final URI uri;
  private final Map<String, String> info;
  private final Map<String, String> headers = new HashMap<>();
  private final AtomicLong ids = new AtomicLong();
  private Map<String, ?> meta = Map.of();

  HttpToolClient(URI uri, String name, boolean withSession) throws Exception {
    this.uri = uri;
    info = Map.of("name", name, "version", "1");
    headers.put("Authorization", "Bearer " + TOKEN);
    headers.put("Content-Type", "application/json");
    if (withSession) {
      HttpResponse<String> opened =
          send(
              "initialize",
              Map.of(
                  "protocolVersion", "2025-11-25", "capabilities", Map.of(), "clientInfo", info));
      headers.put("Mcp-Session-Id", opened.headers().firstValue("Mcp-Session-Id").orElseThrow());
    } else {
      headers.put("MCP-Protocol-Version", STATELESS);
      meta =
          Map.of(
              "io.modelcontextprotocol/protocolVersion", STATELESS,
              "io.modelcontextprotocol/clientCapabilities", Map.of(),
              "io.modelcontextprotocol/clientInfo", info);
    }
  }

  /** Returns the whole response, and fails unless it is a success that holds {@code expected}. */
  String request(String method, Map<String, ?> params, String expected) throws Exception {
    String answer = send(method, params).body();
    if (!answer.contains(expected) || answer.contains("\"isError\":true")) {
      throw new IllegalStateException(params + " was answered with " + answer.replace(":\n\n", ""));
    }
    return answer;
  }

  String call(String tool, Map<String, ?> arguments, String expected) throws Exception {
    return request("tools/call", Map.of("name", tool, "arguments", arguments), expected);
  }

  HttpResponse<String> send(String method, Map<String, ?> given) throws Exception {
    Map<String, Object> params = new HashMap<>(given);
    params.put("_meta", meta);
    HttpRequest.Builder request = HttpRequest.newBuilder(uri);
    headers.forEach(request::header);
    request.header("Mcp-Method", method);
    request.header("Mcp-Name", String.valueOf(params.getOrDefault("name", params.get("uri"))));
    String body =
        JsonText.of(
            Map.of(
                "jsonrpc", "2.0", "id", ids.incrementAndGet(), "method", method, "params", params));
    return HTTP.send(
        request.POST(HttpRequest.BodyPublishers.ofString(body)).build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
