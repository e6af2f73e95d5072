package org.queriajvm.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.queriajvm.duckdb.testing.DatasetWriter;
import org.queriajvm.spi.text.Shell;

/** The packages with their own Java, in a Japanese folder on a machine whose Java is broken. */
@EnabledIfSystemProperty(named = "queria.standalone", matches = "true")
class StandaloneIT extends Packaged {
  private static final String FOLDER = "私の アプリ";
  private static final String CALL =
      """
      {"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"%s","arguments":{%s}}}
      """;

  @BeforeEach
  void breakJava() throws IOException {
    Path java = Files.writeString(folder("path").resolve("java"), "#!/bin/sh\nexit 1\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    variables.put("PATH", home.resolve("path") + ":" + variables.get("PATH"));
    variables.put("JAVA_HOME", home.resolve("no-java").toString());
    variables.put("LANG", "C");
    variables.put("QUERIA_FAST_START", "off");
    variables.remove("QUERIA_RUNTIME_DIR");
  }

  @Test
  void theArchiveHasAllThatTheCommandsNeed() throws Exception {
    String queria = "'" + FOLDER + "'/*/bin/queria";
    shell("mkdir '%1$s'; tar -xzf \"$TARGET\"/queria-*-*-*.tar.gz -C '%1$s'".formatted(FOLDER))
        .ok();
    assertThat(shell("QUERIA_JAVA_OPTS=-Xlog:class+load " + queria + " --version").ok())
        .contains("java.lang.Object source: shared objects file");

    Files.write(workingFolder.resolve("old.csv"), "名前\n髙橋①\n".getBytes("windows-31j"));
    Files.write(workingFolder.resolve("unix.csv"), "名前\n鈴木\n".getBytes("EUC-JP"));
    String script =
        """
        q sql --demo 'FROM unix.unix' --attach unix.csv --encoding euc-jp --out 表.xlsx
        echo 'SELECT * FROM old.old UNION ALL FROM 表.表 ORDER BY 1;' |
          q shell --demo --attach old.csv --encoding cp932 --attach 表.xlsx --format csv
        q sql --demo 'SELECT prefecture, length(prefecture) AS n FROM geo.prefectures' --out chart.png
        q docs show install >/dev/null
        """;
    assertThat(shell("q() { " + queria + " \"$@\"; }\n" + script).ok()).contains("鈴木\n髙橋①\n");
    assertThat(workingFolder.resolve("chart.png")).binaryContent().contains("PNG".getBytes(UTF_8));

    new DatasetWriter(home.resolve("store"), "d").table("t", "", "i AS id", 7, 1).finish();
    Path keys = home.resolve("keys.p12");
    try (HttpsHost host = new HttpsHost(home.resolve("store"), HttpsHost.newCertificate(keys))) {
      variables.put("QUERIA_STORAGE_URL", host.url());
      variables.put("QUERIA_JAVA_OPTS", HttpsHost.optionsToTrust(keys));
      assertThat(shell(queria + " sql 'SELECT count(*) AS n FROM d.t' --format csv").ok())
          .isEqualTo("n\n7\n");
    }

    Files.writeString(
        home.resolve("requests"), CALL.formatted(1, "query", "\"sql\":\"SELECT 6*7\""));
    String config = "eval \"$(" + queria + " mcp config claude-code --demo)\"";
    assertThat(shell(McpConfigIT.CLAUDE + config).ok()).contains("[[42]]");

    Process server = start("exec " + queria + " mcp --demo --http 0 --no-auth 2>&1");
    String url =
        server.inputReader(UTF_8).lines().filter(line -> line.contains("/mcp")).findFirst().get();
    HttpRequest initialize =
        HttpRequest.newBuilder(URI.create(url.replaceAll(".*(http://\\S+).*", "$1")))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    """
                    {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{},
                    "protocolVersion":"2025-11-25","clientInfo":{"name":"test","version":"1"}}}"""))
            .build();
    assertThat(
            HttpClient.newHttpClient()
                .send(initialize, HttpResponse.BodyHandlers.ofString())
                .body())
        .contains("serverInfo");
  }

  @Test
  void theBundleTakesItsSettingsAndNeedsNoExecuteBits() throws Exception {
    shell("mkdir b; cd b; \"${JAVA%java}jar\" xf \"$TARGET\"/*.mcpb; mv ../b '../" + FOLDER + "'")
        .ok();
    shell("mkdir '売上 表'; printf 'n\\n20\\n22\\n' >'売上 表/店.csv'").ok();
    String requests =
        CALL.formatted(1, "show_chart", "\"sql\":\"FROM geo.prefectures\"")
            + CALL.formatted(
                2,
                "export_result",
                "\"sql\":\"SELECT sum(n) FROM 売上_表.店\",\"file_name\":\"total.csv\"");
    Map<String, String> settings =
        Map.of(
            "store", "demo",
            "attach", workingFolder + "/売上 表",
            "export_dir", workingFolder + "/出力");

    assertThat(serveBundle(settings, requests))
        .contains("image/png")
        .doesNotContain("isError\":true");
    assertThat(shell("cat 出力/total.csv").ok()).contains("42");

    String listing = CALL.formatted(1, "list_datasets", "");
    serveBundle(Map.of("store", service.url(), "token", "qk_secret\n"), listing);
    assertThat(service.authorizations).isNotEmpty().containsOnly("Bearer qk_secret");

    service.authorizations.clear();
    variables.put("QUERIA_STORAGE_URL", service.url());
    serveBundle(Map.of("store", "", "attach", ""), listing);
    assertThat(service.authorizations).isNotEmpty().containsOnly("null");
  }

  @Test
  void everyLibraryHasItsLicence() throws Exception {
    Path packed = TARGET.resolve("standalone");
    List<String> listed =
        List.of(Files.readString(packed.resolve("THIRD-PARTY.txt")).split("[\\s,]+"));
    for (String name : namesIn(packed.resolve("lib/third-party"))) {
      if (name.endsWith(".jar")
          && listed.stream().noneMatch(start -> name.startsWith(start + "-"))) {
        try (ZipFile jar = new ZipFile(packed.resolve("lib/third-party/" + name).toFile())) {
          assertThat(jar.stream()).as(name).anyMatch(entry -> entry.getName().contains("LICENSE"));
        }
      }
    }
    assertThat(packed.resolve("runtime/legal/java.base/LICENSE")).isNotEmptyFile();
  }

  /** Starts it as its manifest says. A setting that is not given keeps its placeholder. */
  private String serveBundle(Map<String, String> settings, String requests) throws Exception {
    JsonNode config =
        new ObjectMapper()
            .readTree(shell("cat '" + FOLDER + "/manifest.json'").ok())
            .at("/server/mcp_config");
    assertThat(config.path("args") + "" + config.path("platform_overrides"))
        .doesNotContain("user_config");
    List<String> words = new ArrayList<>(List.of("env"));
    config
        .path("env")
        .properties()
        .forEach(e -> words.add(e.getKey() + "=" + e.getValue().asText()));
    words.add(config.path("command").asText());
    config.path("args").forEach(word -> words.add(word.asText()));
    words.replaceAll(word -> word.replace("${__dirname}", workingFolder + "/" + FOLDER));
    settings.forEach(
        (name, value) ->
            words.replaceAll(word -> word.replace("${user_config." + name + "}", value)));
    Process server = start("cd /; " + words.stream().map(Shell.POSIX::quote).collect(joining(" ")));
    server.getOutputStream().write(requests.getBytes(UTF_8));
    server.getOutputStream().flush();
    String answers =
        server.inputReader(UTF_8).lines().limit(requests.lines().count()).collect(joining("\n"));
    finish(server).ok();
    return answers;
  }
}
