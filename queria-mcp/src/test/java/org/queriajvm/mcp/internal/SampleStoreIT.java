package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.queriajvm.mcp.internal.RunningServer.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real data over real pipes. The samples are not part of the project; without them this skips. */
class SampleStoreIT extends Piped {
  private static final Path SAMPLES = Launch.CHECKOUT.resolve("../shared/data").normalize();
  private static final Path STORE = SAMPLES.resolve("store");

  private RunningServer server;

  @BeforeEach
  void startServer() throws IOException {
    assumeTrue(Files.isDirectory(STORE));
    server = start(new Launch(home, "--storage-url", STORE.toString()));
  }

  @Test
  void everyQueryGivesDuckLakesOwnAnswer() throws IOException {
    JsonNode queries = sample("store-answers.json").path("queries");

    assertThat(queries).isNotEmpty();
    for (JsonNode query : queries) {
      JsonNode payload = server.query(query.path("sql").asText()).payload();
      assertThat(payload.path("columns")).isEqualTo(query.path("columns"));
      assertThat(payload.path("rows")).as(query.path("sql").asText()).isEqualTo(query.path("rows"));
    }
  }

  @Test
  void theGuardRunsAndRefusesWhatItShouldWithNoFileWrittenAndNoRequestMade() throws IOException {
    JsonNode cases = sample("guard-cases.json");
    Path file =
        Files.writeString(
            Files.createDirectory(home.resolve("private")).resolve("a.csv"), "a\ns3cret\n");
    Path data;
    try (Stream<Path> files = Files.walk(STORE)) {
      data = files.filter(path -> path.toString().endsWith(".parquet")).findFirst().orElseThrow();
    }

    try (Host host = new Host(exchange -> exchange.sendResponseHeaders(404, -1))) {
      for (JsonNode statement : cases.required("refuse")) {
        String sql =
            statement
                .asText()
                .replace("{FILE}", file.toString())
                .replace("{DIR}", file.getParent().toString())
                .replace("{URL}", host.url())
                .replace("{DATA}", data.toString());
        assertThat(server.query(sql).error()).as(sql).doesNotContain("s3cret", "unexpectedly");
      }
      assertThat(host.received).isEmpty();
    }
    for (JsonNode statement : cases.required("run")) {
      assertThat(server.query(statement.asText()).payload().path("columns"))
          .as(statement.asText())
          .isNotEmpty();
    }
    assertThat(file.getParent().toFile().list()).containsExactly("a.csv");
    assertThat(file).hasContent("a\ns3cret\n");
  }

  private static JsonNode sample(String name) throws IOException {
    return json(Files.readString(SAMPLES.resolve(name)));
  }
}
