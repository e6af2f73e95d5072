package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;

/** A server process that listens on a loopback port. */
final class ListeningServer implements AutoCloseable {
  final RunningServer running;
  final URI uri;
  final String token;

  ListeningServer(RunningServer running) throws IOException, InterruptedException {
    this.running = running;
    while (!running.log().contains("/mcp\n")) {
      assertThat(running.process().isAlive()).as(running.log()).isTrue();
      Thread.sleep(50);
    }
    uri = URI.create(running.log().replaceFirst("(?s).*Serving MCP at (\\S+).*", "$1"));
    token = running.log().replaceFirst("(?s).*Token: (\\S+).*", "$1");
  }

  HttpCaller client(String revision) throws IOException, InterruptedException {
    return new HttpCaller(uri, token, revision);
  }

  /** Sends a request that the JDK's client would not, and returns the whole response. */
  String raw(String start, List<String> headers, String body) throws IOException {
    try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
      String head = start + "\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write((head + body).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    running.close();
  }
}
