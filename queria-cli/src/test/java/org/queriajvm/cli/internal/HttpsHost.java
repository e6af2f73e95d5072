package org.queriajvm.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** An https host on loopback. It serves a store, and answers every POST with a token. */
final class HttpsHost implements AutoCloseable {
  static final String TOKEN = "qk_0123456789abcdefghij";

  private static final String PASSWORD = "for-this-test";

  final List<Headers> requests = new CopyOnWriteArrayList<>();
  volatile String redirectTo;
  private final Path store;
  private final HttpsServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  HttpsHost(Path store, SSLContext tls) throws IOException {
    this.store = store;
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  /** Makes a certificate for {@code localhost}, and returns what presents and trusts only that. */
  static SSLContext newCertificate(Path file) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"));
    command.addAll(List.of("-ext", "SAN=dns:localhost", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, PASSWORD.toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    return tls;
  }

  /** Returns the options with which another JVM trusts that certificate. */
  static String optionsToTrust(Path file) {
    return "-Djavax.net.ssl.trustStore=" + file + " -Djavax.net.ssl.trustStorePassword=" + PASSWORD;
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url() {
    return "https://localhost:" + port();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(exchange.getRequestHeaders());
      exchange.getRequestBody().readAllBytes();
      Path file = store.resolve(exchange.getRequestURI().getPath().substring(1));
      if (redirectTo != null) {
        exchange.getResponseHeaders().set("Location", redirectTo);
        exchange.sendResponseHeaders(302, -1);
      } else if (exchange.getRequestMethod().equals("POST")) {
        send(exchange, ("{\"token\": \"" + TOKEN + "\"}").getBytes(UTF_8));
      } else if (Files.isRegularFile(file)) {
        send(exchange, Files.readAllBytes(file));
      } else {
        send(exchange, 404, "Not found".getBytes(UTF_8));
      }
    }
  }

  private static void send(HttpExchange exchange, byte[] body) throws IOException {
    send(exchange, 200, body);
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, head ? -1 : body.length);
    if (!head) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
