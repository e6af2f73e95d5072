package org.queriajvm.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.queriajvm.spi.Environment;

/**
 * Runs the usual commands on the demo, so that the launcher can learn which classes to keep in the
 * class-data archive that makes later starts fast.
 */
public final class ClassArchiveTraining {
  private static final String DEMO_JOIN =
      "SELECT g.prefecture, count(*) AS n, avg(population) AS mean FROM census.pref.population p"
          + " JOIN geo.prefectures g ON p.pref_code = g.pref_code GROUP BY 1 ORDER BY 2 LIMIT 5";
  private static final String CONVERSATION =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"training","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/list"}
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"search","arguments":{"keyword":"人口"}}}
      {"jsonrpc":"2.0","id":5,"method":"server/discover"}
      {"jsonrpc":"2.0","id":6,"method":"tools/call","params":{"name":"list_datasets","_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"query","arguments":{"sql":"%s"}}}
      """
          .formatted(DEMO_JOIN);

  private final Environment environment;
  private final Path home;
  private int failures;

  private ClassArchiveTraining(Path home) {
    this.home = home;
    environment = new Environment(Map.of("HOME", home.toString()));
  }

  /**
   * Takes a scratch folder, which stands in for the user's home. Exits with the number of commands
   * that failed.
   */
  public static void main(String[] args) throws Exception {
    ClassArchiveTraining training = new ClassArchiveTraining(Path.of(args[0]));
    training.onDemo();
    loadOwnClasses();
    greetInTls();
    training.onEmptyHost();
    training.onStoreWithoutData();
    System.exit(training.failures);
  }

  private void onDemo() {
    run("--demo", "list");
    run("--demo", "search", "人口", "population", "--format", "json");
    run("--demo", "info", "census");
    run("--demo", "schema", "census", "--format", "markdown");
    run("--demo", "columns", "census", "--format", "csv");
    run("--demo", "sql", DEMO_JOIN);
    run("--demo", "sql", DEMO_JOIN, "--out", home.resolve("chart.svg").toString());
    System.setIn(new ByteArrayInputStream(CONVERSATION.getBytes(UTF_8)));
    run("--demo", "mcp");
  }

  /** One request loads most of the HTTP library. A server with no route answers it with 404. */
  private void onEmptyHost() throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    HttpServer host = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    host.start();
    run("--storage-url", "http://127.0.0.1:" + host.getAddress().getPort(), "list");
    host.stop(0);
  }

  /**
   * Goes the way from a store's refs to a version. Both commands fail after that, as no data is
   * there.
   */
  private void onStoreWithoutData() throws IOException {
    String id = "00000000-0000-7000-8000-000000000000";
    Path store = home.resolve("store");
    Path dataset = store.resolve("datasets/queria/empty");
    Path version = Files.createDirectories(dataset.resolve("versions/" + id));
    Files.writeString(dataset.resolve("fdl.json"), "{\"fdl\":\"0.1\",\"data_dir\":\"data/\"}");
    Files.writeString(dataset.resolve("HEAD"), "ref: refs/heads/main");
    Files.writeString(Files.createDirectories(dataset.resolve("refs/heads")).resolve("main"), id);
    Files.writeString(
        version.resolve("version.json"),
"""
{"fdl":"0.1","id":"%s","metadata":{"path":"none","sha256":"0"}}"""
            .formatted(id));
    Main.run(List.of("--storage-url", store.toString(), "search", "人口"), environment);
    Main.run(List.of("--storage-url", store.toString(), "sql", "FROM empty.main.t"), environment);
  }

  /** The demo needs no store, so it leaves out the classes that read and cache one. */
  private static void loadOwnClasses() throws IOException, ClassNotFoundException {
    ClassLoader loader = ClassArchiveTraining.class.getClassLoader();
    for (URL folder : Collections.list(loader.getResources("org/queriajvm/"))) {
      if (folder.openConnection() instanceof JarURLConnection jar) {
        for (JarEntry entry : Collections.list(jar.getJarFile().entries())) {
          if (entry.getName().endsWith(".class")) {
            Class.forName(entry.getName().replace(".class", "").replace('/', '.'), false, loader);
          }
        }
      }
    }
  }

  /** Writes the first message of an https request, and sends it nowhere. */
  private static void greetInTls() throws Exception {
    SSLEngine client = SSLContext.getDefault().createSSLEngine();
    client.setUseClientMode(true);
    client.wrap(
        ByteBuffer.allocate(0), ByteBuffer.allocate(client.getSession().getPacketBufferSize()));
  }

  private void run(String... command) {
    failures += Main.run(List.of(command), environment) == 0 ? 0 : 1;
  }
}
