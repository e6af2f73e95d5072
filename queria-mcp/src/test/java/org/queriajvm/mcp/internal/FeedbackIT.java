package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeedbackIT extends Piped {
  private static final Map<String, String> DRAFT =
      Map.of("kind", "data_issue", "message", "鳥取県の行がありません");

  @Test
  void aReportNeedsConsentAndApprovalAndTwoRacingCallsSendItOnce() throws Exception {
    try (Host service = Host.feedbackService()) {
      RunningServer server = start(new Launch(home, "--demo").withService(service));
      assertThat(status(server, submit(server, DRAFT))).isEqualTo("consent_required");

      assertThat(
              server
                  .call("set_feedback_consent", "{\"mode\":\"review\"}")
                  .payload()
                  .path("config_path")
                  .asText())
          .isEqualTo(home.resolve("config/queria/config.toml").toString());
      JsonNode approval = server.answer(submit(server, DRAFT)).payload();
      assertThat(approval.path("status").asText()).isEqualTo("needs_approval");
      assertThat(status(server, submit(server, Map.of("message", "Use qk_" + "a1B2c3"))))
          .isEqualTo("rejected");
      assertThat(service.received).isEmpty();

      Map<String, String> approved = new HashMap<>(DRAFT);
      approved.put("confirm_token", approval.path("confirm_token").asText());
      int first = submit(server, approved);
      int second = submit(server, approved);
      assertThat(List.of(status(server, first), status(server, second)))
          .containsExactlyInAnyOrder("sent", "rejected");
      assertThat(service.received).containsExactly(approval.path("preview").toString());
    }
  }

  @Test
  void aReportThatTheServiceDoesNotTakeIsSaved() throws Exception {
    try (Host service = new Host(exchange -> exchange.sendResponseHeaders(404, -1))) {
      RunningServer server = start(new Launch(home, "--demo").withService(service));
      server.call("set_feedback_consent", "{\"mode\":\"auto\"}").payload();

      JsonNode outcome = server.answer(submit(server, DRAFT)).payload();

      assertThat(outcome.path("status").asText()).isEqualTo("not_sent");
      assertThat(Path.of(outcome.path("saved_to").asText()))
          .content(UTF_8)
          .contains(DRAFT.get("message"));
      assertThat(outcome.path("issue_url").asText()).contains("queria-io/queria-cli/issues/new?");
    }
  }

  @Test
  void aBrokenConfigFileIsReportedAndStopsOnlyFeedback() throws Exception {
    Path config =
        Files.writeString(
            Files.createDirectories(home.resolve("config/queria")).resolve("config.toml"),
            "token = ");
    try (Host store = new Host(exchange -> exchange.sendResponseHeaders(404, -1))) {
      RunningServer server = start(new Launch(home, "--storage-url", store.url()));

      assertThat(server.query("SELECT 1").rows()).isEqualTo("[[1]]");
      assertThat(server.call("set_feedback_consent", "{\"mode\":\"auto\"}").error())
          .contains("not valid TOML");
      assertThat(server.log()).startsWith("warning: Cannot read " + config);
      assertThat(config).hasContent("token = ");
    }
  }

  private static int submit(RunningServer server, Map<String, String> arguments)
      throws IOException {
    return server.send("tools/call", Map.of("name", "submit_feedback", "arguments", arguments));
  }

  private static String status(RunningServer server, int id) throws IOException {
    return server.answer(id).payload().path("status").asText();
  }
}
