package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.queriajvm.mcp.internal.RunningServer.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  void aMistypedTableLeadsToTheFinishedOneRatherThanItsStage() throws IOException {
    assertThat(server.query("FROM zipcode.zipcodes").error())
        .contains("Did you mean zipcode.main.mart_zipcode?");
  }

  private static JsonNode sample(String name) throws IOException {
    return json(Files.readString(SAMPLES.resolve(name)));
  }
}
