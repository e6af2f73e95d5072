package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.cli.internal.setup.Installation;
import org.queriajvm.cli.internal.setup.McpClient;
import org.queriajvm.cli.internal.setup.ServerCommand;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.text.Shell;

class McpConfigTest extends InProcess {
  private static final String SECRET = "hunter2-hunter2-hunter2";

  @ParameterizedTest
  @CsvSource({
    "claude-desktop, /mcpServers/queria, claude_desktop_config.json",
    "cursor, /mcpServers/queria, .cursor",
    "vscode, /servers/queria, .vscode",
    "codex, /mcp_servers/queria, config.toml"
  })
  void flagsComeBackAsTextWithAbsolutePaths(String client, String entry, String file)
      throws Exception {
    String odd = "it's \"odd\" \\ $HOME # ]";

    Ran ran = run("--demo", "mcp", "--timeout", "50", "config", client, "--export-dir", odd);

    JsonNode server = parse(client, ran.ok()).at(entry);
    assertThat(Path.of(server.path("command").asText())).isAbsolute().isExecutable();
    assertThat(server.path("args"))
        .map(JsonNode::asText)
        .endsWith(
            "mcp", "--timeout", "50", "--export-dir", Path.of(odd).toAbsolutePath() + "", "--demo");
    assertThat(server.at("/env/XDG_CACHE_HOME").asText()).isEqualTo(home.resolve("cache") + "");
    assertThat(ran.err()).contains(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude-desktop", "claude-code", "cursor", "vscode", "codex"})
  void noSecretIsPrinted(String client) {
    variables.put("QUERIA_TOKEN", SECRET);
    variables.put("https_proxy", "http://me:p4ssw0rd@127.0.0.1:9");

    Ran ran = run("mcp", "config", client, "--token", "another-" + SECRET);

    assertThat(ran.ok() + ran.err()).doesNotContain(SECRET, "p4ssw0rd");
    assertThat(ran.err()).contains("queria auth set-token", "https_proxy is left out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"me:%s@127.0.0.1:9", "127.0.0.1:9/?key=%s", "127.0.0.1:9/%s/"})
  void aUrlWithASecretIsRefused(String url) {
    variables.put("QUERIA_TOKEN", SECRET);

    Ran ran = run("mcp", "config", "cursor", "--storage-url", "http://" + url.formatted(SECRET));

    assertThat(ran.failed(2)).doesNotContain(SECRET);
    assertThat(ran.out()).isEmpty();
  }

  @Test
  void overHttpTheTokenIsAReferenceAndNoneIsMade() throws Exception {
    assertThat(run("mcp", "config", "claude-code", "--http", "0.0.0.0:8080").ok())
        .isEqualTo(
            "claude mcp add --scope user --transport http queria http://127.0.0.1:8080/mcp"
                + " --header 'Authorization: Bearer ${QUERIA_HTTP_TOKEN}'\n");
    assertThat(home.resolve("config")).doesNotExist();

    variables.put("QUERIA_HTTP_TOKEN", SECRET);
    assertThat(parse("vscode", run("mcp", "config", "vscode", "--http", "[::1]:80").ok()))
        .hasToString(
            """
            {"servers":{"queria":{"type":"http","url":"http://[::1]:80/mcp",\
            "headers":{"Authorization":"Bearer ${env:QUERIA_HTTP_TOKEN}"}}}}""");
    assertThat(run("mcp", "config", "codex", "--http", "80", "--allow-host", "mcp.test").ok())
        .contains("url = \"https://mcp.test/mcp\"", "bearer_token_env_var = \"QUERIA_HTTP_TOKEN\"");
    assertThat(run("mcp", "config", "cursor", "--http", "80", "--no-auth").ok())
        .doesNotContain("headers");
  }

  @ParameterizedTest
  @CsvSource({
    "emacs, claude-desktop",
    "cursor --timeout soon, --timeout",
    "cursor --max-memory 1MB, 250MB",
    "cursor --storage-url nowhere, nowhere",
    "cursor --export-dir ${HOME}, Rename it",
    "cursor --http 0, port",
    "claude-desktop --http 8080, Leave out --http"
  })
  void whatCouldNotWorkIsRefusedNow(String arguments, String advice) {
    Ran ran = run(("mcp config " + arguments).split(" ", -1));

    assertThat(ran.failed(2)).contains(advice);
    assertThat(ran.out()).isEmpty();
  }

  @Test
  void onWindowsTheClientStartsJavaAndNoBatchFile() throws Exception {
    Path lib = folder("it's/lib");
    Files.createFile(folder("it's/bin").resolve("queria"));
    Path runtime = folder("it's/runtime");

    ServerCommand command =
        new Installation(lib.resolve("queria-cli.jar"), false, runtime, true)
            .command(List.of("mcp"), Map.of(), new Environment(Map.of()));

    assertThat(McpClient.CLAUDE_CODE.starting(command, 1, Shell.POWERSHELL))
        .contains("queria '--' '%s/it''s/runtime/bin/java.exe' '-Xlog:disable'".formatted(home))
        .endsWith(
            "-cp '%1$s/it''s/lib/*;%1$s/it''s/lib/third-party/*' %2$s mcp"
                .formatted(home, Main.class.getName()));
  }

  private static JsonNode parse(String client, String text) throws Exception {
    return (client.equals("codex") ? new TomlMapper() : new ObjectMapper()).readTree(text);
  }
}
