package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.spi.Product;

class DistributionIT extends Packaged {
  private static final String QUERY =
      " --demo sql 'SELECT count(*) AS n FROM geo.prefectures' --format csv";
  private static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"query",\
      "arguments":{"sql":"SELECT prefecture FROM geo.prefectures WHERE pref_code = '13'"}}}
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"show_chart",\
      "arguments":{"sql":"FROM geo.prefectures"}}}
      """;

  @Test
  void theArchiveRunsThroughALinkAndWritesOnlyToTheCache() throws Exception {
    variables.remove("QUERIA_RUNTIME_DIR");
    shell(
            """
            mkdir 'my apps' bin; tar -xzf "$TARGET"/queria-*.?.tar.gz -C 'my apps'
            ln -s ../my\\ apps/"$(ls 'my apps')"/bin/queria bin/first; ln -s first bin/queria
            test -f my\\ apps/*/bin/queria.cmd; touch unpacked
            """)
        .ok();
    assertThat(shell("bin/queria" + QUERY).ok()).isEqualTo("n\n47\n");
    assertThat(shell("find 'my apps' -newer unpacked").ok()).isEmpty();
    // Java 17 archives only its own classes when the path has a space, so ours are not looked for.
    assertThat(shell("QUERIA_JAVA_OPTS=-Xlog:class+load bin/queria" + QUERY).ok())
        .contains("java.sql.Connection source: shared objects file");

    shell(
            "for f in \"$XDG_CACHE_HOME\"/queria/runtime/*.jsa; do rm -f \"$f\"; echo damaged >\"$f\"; done")
        .ok();
    assertThat(shell("bin/queria --version"))
        .isEqualTo(new Ran(0, "queria-jvm " + Product.VERSION + "\n", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"$QUERIA\" mcp",
        "\"$JAVA\" -jar \"$TARGET/queria.jar\" mcp",
        "\"$JAVA\" -jar \"$TARGET/queria-mcp-server.jar\""
      })
  void eachServerQueriesAndDrawsWithNothingButProtocolOnStdout(String server) throws Exception {
    Files.writeString(workingFolder.resolve("requests"), INITIALIZE);
    assertThat(shell(server + " --demo <requests").ok().lines())
        .allMatch(line -> line.startsWith("{"))
        .anyMatch(line -> line.contains("東京都"))
        .anyMatch(line -> line.contains("image/png"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"$QUERIA\"", "\"$JAVA\" $QUERIA_JAVA_OPTS -jar \"$TARGET/queria.jar\""})
  void aKilledProcessLeavesNothingInTheTempFolder(String queria) throws Exception {
    Path temp = folder("temp");
    variables.put("QUERIA_JAVA_OPTS", "-Djava.io.tmpdir=" + temp);
    Process process =
        start("exec " + queria + " --demo sql 'FROM range(100000000000)' --format csv");
    assertThat(process.getInputStream().read()).isEqualTo('r');
    process.destroyForcibly().waitFor();
    assertThat(namesIn(temp)).isEmpty();
  }

  @Test
  void everyInstalledJavaRunsWithoutWarnings() throws Exception {
    Path jdks = Path.of(System.getProperty("java.home")).getParent();
    for (String name : namesIn(jdks)) {
      Path jdk = jdks.resolve(name);
      Path release = jdk.resolve("release");
      if (Files.isSymbolicLink(jdk)
          || !Files.exists(release)
          || !Files.readString(release).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
        continue;
      }
      variables.put("JAVA_HOME", jdk.toString());
      for (String queria :
          List.of("\"$QUERIA\"", "\"$JAVA_HOME/bin/java\" -jar \"$TARGET/queria.jar\"")) {
        assertThat(shell(queria + " --demo sql 'SELECT 1 AS n' --format csv"))
            .as("%s on %s", queria, name)
            .isEqualTo(new Ran(0, "n\n1\n", ""));
      }
    }
  }

  @Test
  void anOldOrMissingJavaGetsAPlainMessage() throws Exception {
    Path java =
        Files.writeString(
            folder("old/bin").resolve("java"),
            "#!/bin/sh\necho 'java version \"1.8.0_402\"' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    assertThat(shell("JAVA_HOME=../old \"$QUERIA\" --version").failed(1))
        .contains("Java 17 or later", "is Java 8");
    assertThat(shell("JAVA_HOME=../none \"$QUERIA\" --version").failed(1))
        .contains("has no bin/java");
    try (ZipFile jar = new ZipFile(TARGET.resolve("queria.jar").toFile())) {
      for (String name : List.of("cli/boot/CliJar", "mcp/boot/ServerJar", "mcp/boot/Boot")) {
        byte[] header =
            jar.getInputStream(jar.getEntry("org/queriajvm/" + name + ".class")).readNBytes(8);
        assertThat(header[7]).as("class file version of Java 8").isEqualTo((byte) 52);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"$QUERIA\"", "\"$JAVA\" $QUERIA_JAVA_OPTS -jar \"$TARGET/queria.jar\""})
  void anUnsupportedPlatformGetsAPlainMessage(String queria) throws Exception {
    variables.put("QUERIA_JAVA_OPTS", "-Dos.arch=sparc");
    assertThat(shell(queria + " --demo sql 'SELECT 1'").failed(1).lines())
        .singleElement()
        .asString()
        .contains("DuckDB cannot start", "sparc");
  }

  @Test
  void theLibrariesComeWithSourcesAndJavadoc() {
    for (String module : List.of("queria-core", "queria-duckdb")) {
      for (String kind : List.of("", "-sources", "-javadoc")) {
        assertThat(
                CHECKOUT.resolve(
                    module + "/target/" + module + "-" + Product.VERSION + kind + ".jar"))
            .exists();
      }
    }
  }
}
