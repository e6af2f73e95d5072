package org.queriajvm.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A user's machine in a temp folder, whose default store and service are local too. */
abstract class Sandbox {
  static final Path CHECKOUT = Path.of(System.getProperty("queria.checkout"));

  @TempDir Path home;
  final Map<String, String> variables = new HashMap<>();
  StandIn service;

  @BeforeEach
  void isolate() throws IOException {
    service = new StandIn();
    variables.put("HOME", home.toString());
    variables.put("XDG_CACHE_HOME", home.resolve("cache").toString());
    variables.put("XDG_CONFIG_HOME", home.resolve("config").toString());
    variables.put("XDG_DATA_HOME", home.resolve("data").toString());
    variables.put("QUERIA_STORAGE_URL", folder("empty-store").toString());
    variables.put("QUERIA_EXTENSION_REPOSITORY", folder("no-extensions").toString());
    variables.put("QUERIA_API_URL", service.url());
  }

  @AfterEach
  void stopService() {
    service.close();
  }

  Path folder(String name) throws IOException {
    return Files.createDirectories(home.resolve(name));
  }

  static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
