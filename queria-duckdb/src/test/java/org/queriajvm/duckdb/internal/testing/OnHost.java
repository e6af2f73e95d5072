package org.queriajvm.duckdb.internal.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.QueriaException;

/** Gives each test a {@link TownsStore} on a loopback host, and an empty cache. */
public abstract class OnHost {
  protected static final String JOIN = "SELECT sum(people) FROM posts.served";

  @TempDir private static Path template;
  @TempDir protected Path home;
  @TempDir protected Path store;
  protected StoreHost host;

  @BeforeAll
  static void writeOnce() throws IOException, SQLException {
    TownsStore.write(template);
  }

  @BeforeEach
  void serve() throws IOException {
    Fixtures.copy(template, store);
    host = new StoreHost(store);
  }

  @AfterEach
  void stop() {
    host.close();
  }

  /** Runs {@code action} as a new process would, on the same cache. */
  protected <T> T once(Consumer<Client.Options> choices, Function<Client, T> action) {
    try (Client client = new Client(host, home, choices)) {
      return action.apply(client);
    }
  }

  protected <T> T once(Function<Client, T> action) {
    return once(options -> {}, action);
  }

  protected Object value(String sql) {
    return once(client -> client.value(sql));
  }

  protected QueriaException failure(String sql) {
    return once(client -> client.failure(sql));
  }

  /** Makes all that the cache has learnt this much older. */
  protected void age(Duration by) throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".json")).toList()) {
        Files.writeString(
            file,
            Pattern.compile("(?<=\"checkedAtMillis\":)\\d+")
                .matcher(Files.readString(file))
                .replaceAll(time -> Long.toString(Long.parseLong(time.group()) - by.toMillis())));
      }
    }
  }
}
