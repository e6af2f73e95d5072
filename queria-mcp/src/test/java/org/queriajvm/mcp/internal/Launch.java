package org.queriajvm.mcp.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How to start the packaged server on a machine of its own, in a temp folder. */
final class Launch {
  static final Path CHECKOUT = Path.of(System.getProperty("queria.checkout"));

  private final Path home;
  private final List<String> flags;
  private final List<String> javaOptions = new ArrayList<>();
  private final Map<String, String> variables = new HashMap<>();

  Launch(Path home, String... flags) throws IOException {
    this.home = home;
    this.flags = List.of(flags);
    String empty = Files.createDirectories(home.resolve("empty")).toString();
    variables.put("HOME", home.toString());
    variables.put("XDG_CACHE_HOME", home.resolve("cache").toString());
    variables.put("XDG_CONFIG_HOME", home.resolve("config").toString());
    variables.put("XDG_DATA_HOME", home.resolve("data").toString());
    variables.put("QUERIA_STORAGE_URL", empty);
    variables.put("QUERIA_EXTENSION_REPOSITORY", empty);
    variables.put("QUERIA_API_URL", "no service unless a test starts one");
    // Every test runs where Japanese and times would break first.
    variables.put("LC_ALL", "C");
    variables.put("TZ", "Asia/Tokyo");
    javaOptions.addAll(
        List.of(
            "-Dfile.encoding=ISO-8859-1", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + home));
  }

  Launch withService(Host service) {
    return withVariable("QUERIA_API_URL", service.url());
  }

  Launch withVariable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  Launch withJavaOption(String option) {
    javaOptions.add(option);
    return this;
  }

  /** Runs the modules' jars, or the single jar that the property {@code queria.serverJar} names. */
  List<String> command() {
    String jar = System.getProperty("queria.serverJar");
    return Stream.of(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            javaOptions,
            jar != null
                ? List.of("-jar", jar)
                : List.of("-cp", System.getProperty("java.class.path"), McpMain.class.getName()),
            flags)
        .flatMap(List::stream)
        .toList();
  }

  Map<String, String> variables() {
    return variables;
  }

  /** Starts it with {@code --http} among its flags, and waits until it listens. */
  ListeningServer listen() throws IOException, InterruptedException {
    return new ListeningServer(start());
  }

  RunningServer start() throws IOException {
    Path log = Files.createTempFile(home, "stderr", ".log");
    ProcessBuilder builder = new ProcessBuilder(command()).redirectError(log.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return new RunningServer(builder.start(), log);
  }
}
