package org.queriajvm.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceCommandsTest extends InProcess {
  private static final String TOKEN = "qk_0123456789abcdefghij";

  @Test
  void feedbackSendsExactlyWhatItShows() throws IOException {
    Ran ran =
        run("feedback", "send", "人口が古い", "--kind", "data_issue", "--dataset", "census", "--yes");
    JsonNode shown = new ObjectMapper().readTree(ran.ok());
    assertThat(shown.get("message").asText()).isEqualTo("人口が古い");
    assertThat(service.bodies).hasSize(1);
    assertThat(new ObjectMapper().readTree(service.bodies.get(0))).isEqualTo(shown);
    assertThat(ran.err()).contains(service.url(), "Sent.");
  }

  @Test
  void feedbackWithoutATerminalNeedsYesEvenWhenAgentsMaySendAtOnce() {
    run("feedback", "allow", "--auto").ok();
    stdin = "y\n".getBytes(UTF_8);
    Ran ran = run("feedback", "send", "hello");
    assertThat(ran.failed(1)).contains("--yes");
    assertThat(ran.out()).contains("hello");
    assertThat(service.bodies).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"y,1", "YES,1", "n,0", "'',0"})
  void feedbackAsksOnATerminal(String answer, int sent) {
    onTerminal = true;
    stdin = answer.getBytes(UTF_8);
    Ran ran = run("feedback", "send", "hello");
    assertThat(ran.err()).contains("Send it?");
    assertThat(ran.status()).isEqualTo(1 - sent);
    assertThat(service.bodies).hasSize(sent);
  }

  @Test
  void feedbackWithACredentialIsNeitherSentNorShown() {
    Ran ran = run("feedback", "send", "it fails with " + TOKEN, "--yes");
    assertThat(ran.failed(1) + ran.out()).contains("credential").doesNotContain(TOKEN);
    assertThat(run("feedback", "send", "x", "--kind", "rant").failed(2)).contains("data_issue");
    assertThat(service.bodies).isEmpty();
  }

  @Test
  void aReportThatTheServiceRefusesIsKeptAndListed() {
    service.status = 404;
    assertThat(run("feedback", "send", "hello", "--yes").failed(1))
        .contains("It is saved in", "issues/new");
    assertThat(run("feedback", "status").ok())
        .contains("unsent reports: 1", home.resolve("data").toString());
  }

  @Test
  void consentIsStoredAndOffStopsTheCommandToo() {
    assertThat(run("feedback", "status").ok()).startsWith("consent: unset");
    run("feedback", "allow").ok();
    assertThat(run("feedback", "status").ok()).startsWith("consent: review");
    run("feedback", "disallow").ok();
    assertThat(run("feedback", "send", "hello", "--yes").failed(1))
        .contains("queria feedback allow");
    assertThat(service.bodies).isEmpty();
  }

  @Test
  void aTokenIsStoredShownMaskedAndRemoved() {
    stdin = (TOKEN + "\n").getBytes(UTF_8);
    run("auth", "set-token", "-").ok();
    assertThat(home.resolve("config/queria/config.toml")).content().contains(TOKEN);
    assertThat(run("auth", "status").ok()).contains("from the config file").doesNotContain(TOKEN);
    assertThat(run("auth", "status", "--token", TOKEN).ok()).contains("from --token");
    assertThat(run("logout").ok()).startsWith("Removed");
    assertThat(run("auth", "clear").ok()).startsWith("No token");
    variables.put("QUERIA_TOKEN", "");
    assertThat(run("auth", "set-token", TOKEN).err()).contains("QUERIA_TOKEN is set");
    assertThat(run("auth", "status").ok()).contains("anonymous");
  }

  @Test
  void aBrokenConfigFileIsReportedAndKept() throws IOException {
    Path config = Files.writeString(folder("config/queria").resolve("config.toml"), "token = ");
    Ran ran = run("auth", "set-token", TOKEN);
    assertThat(ran.status()).isNotZero();
    assertThat(ran.err()).contains(config.toString());
    assertThat(config).hasContent("token = ");
  }

  @Test
  void loginWithoutABrowserExchangesThePastedCode() {
    service.answer = "{\"token\": \"" + TOKEN + "\"}";
    stdin = "the-code\n".getBytes(UTF_8);
    Ran ran = run("login", "--no-browser");
    assertThat(ran.ok() + ran.err())
        .contains(service.url() + "/cli-auth?name=")
        .doesNotContain(TOKEN);
    assertThat(service.bodies).containsExactly("{\"code\":\"the-code\"}");
    assertThat(home.resolve("config/queria/config.toml")).content().contains(TOKEN);
  }

  @Test
  void loginWaitsForTheBrowsersCallback() throws Exception {
    service.answer = "{\"token\": \"" + TOKEN + "\"}";
    variables.put("BROWSER", "true");
    CompletableFuture<Ran> login = CompletableFuture.supplyAsync(() -> run("login"));
    Pattern link = Pattern.compile("port=(\\d+)&state=([^&]+)&");
    Matcher page = link.matcher("");
    while (!page.reset(err.toString(UTF_8)).find() && !login.isDone()) {
      Thread.sleep(10);
    }
    URI.create("http://127.0.0.1:" + page.group(1) + "/callback?code=abc&state=" + page.group(2))
        .toURL()
        .openStream()
        .close();
    assertThat(login.get().ok()).startsWith("Logged in.");
    assertThat(service.bodies).containsExactly("{\"code\":\"abc\"}");
  }
}
