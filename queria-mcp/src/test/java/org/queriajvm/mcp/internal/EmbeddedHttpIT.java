package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.NextStep;
import org.queriajvm.docs.DocsAdapters;
import org.queriajvm.feedback.FeedbackAdapters;
import org.queriajvm.mcp.McpServerBuilder;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Provenance;
import org.queriajvm.usecase.UseCases;
import org.queriajvm.usecase.docs.Manual;
import org.queriajvm.usecase.feedback.Feedback;

/** Someone's own catalog, served from their process. */
@Timeout(60)
class EmbeddedHttpIT {
  @Test
  void itServesUntilItIsClosed(@TempDir Path home) throws Exception {
    Environment environment = new Environment(Map.of("HOME", home.toString()));
    FeedbackAdapters account = FeedbackAdapters.of(environment, null);
    Feedback feedback =
        new Feedback(
            account.settings(),
            account.sender(true),
            Feedback.FrontEnd.MCP,
            NextStep::words,
            environment,
            InstantSource.system());
    DatasetInfo warehouse =
        new DatasetInfo("warehouse", "1", null, Description.NONE, Provenance.NONE, List.of());
    HttpCaller client;
    try (McpServerBuilder.HttpEndpoint server =
        new McpServerBuilder()
            .noAuth()
            .startHttp(
                "0",
                UseCases.over(() -> List.of(warehouse)),
                new Manual(DocsAdapters.packaged()),
                feedback)) {
      assertThat(server.token()).isEmpty();
      client = new HttpCaller(server.uri(), "none", HttpCaller.STATELESS);
      assertThat(client.call("list_datasets", Map.of()).rows()).contains("warehouse");
    }
    assertThatThrownBy(() -> client.call("list_datasets", Map.of()))
        .isInstanceOf(IOException.class);
  }
}
