package org.queriajvm.duckdb.internal.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test class one client on a {@link TownsStore}. */
public abstract class OnTowns {
  @TempDir protected static Path home;
  protected static Path store;
  protected static Client client;

  @BeforeAll
  static void open() throws IOException, SQLException {
    store = TownsStore.write(home.resolve("store"));
    client = new Client(store, home);
  }

  @AfterAll
  static void close() {
    client.close();
  }
}
