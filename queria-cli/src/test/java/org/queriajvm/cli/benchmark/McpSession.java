package org.queriajvm.cli.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.queriajvm.spi.text.JsonText;

/** A server process, spoken to over its pipes one call at a time. */
final class McpSession {
  private final Program program;
  private final Process process;
  private final BufferedReader answers;
  private final double handshakeMillis;
  private int id;

  /** Starts the server and shakes hands. */
  McpSession(Program program) throws IOException {
    this.program = program;
    long start = System.nanoTime();
    process = program.builder().start();
    answers = process.inputReader(UTF_8);
    request(
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-11-25",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "benchmark", "version", "1")),
        "serverInfo");
    handshakeMillis = (System.nanoTime() - start) / 1e6;
    send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
  }

  /** Returns the time from starting the process to the {@code initialize} reply. */
  double handshakeMillis() {
    return handshakeMillis;
  }

  void search(String keyword) throws IOException {
    request(
        "tools/call",
        Map.of("name", "search", "arguments", Map.of("keyword", keyword)),
        "entry_type");
  }

  void query(String sql, String expected) throws IOException {
    request("tools/call", Map.of("name", "query", "arguments", Map.of("sql", sql)), expected);
  }

  void showChart(String sql, String kind) throws IOException {
    request(
        "tools/call",
        Map.of("name", "show_chart", "arguments", Map.of("sql", sql, "kind", kind)),
        "image/png");
  }

  /** Returns the user and system time so far, of the server and of its running engines. */
  double cpuMillis() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants())
        .mapToLong(each -> each.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
        .sum();
  }

  long peakBytes() {
    return Program.peakBytesSoFar(process.toHandle())
        + process.descendants().mapToLong(Program::peakBytesSoFar).sum();
  }

  void end() throws IOException, InterruptedException {
    process.getOutputStream().close();
    program.await(process);
  }

  private void request(String method, Map<String, ?> params, String expected) throws IOException {
    send(Map.of("jsonrpc", "2.0", "id", (long) ++id, "method", method, "params", params));
    String answer = answers.readLine();
    if (answer == null || !answer.contains(expected) || answer.contains("\"isError\":true")) {
      process.destroy();
      throw new IllegalStateException(params + " was answered with " + answer);
    }
  }

  private void send(Map<String, ?> message) throws IOException {
    process.getOutputStream().write((JsonText.of(message) + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }
}
