package org.queriajvm.duckdb.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.duckdb.internal.testing.Client;

/** The archive is a cache as {@code queria pull numbers} wrote it. It must never be made again. */
class StoredFormatTest {
  private static final String PULLED_FROM = "http://127.0.0.1:18765";

  @Test
  void aDatasetPulledInFormatOneOpensWholeAndOutlivesAClear(@TempDir Path home) throws Exception {
    unpack("/stores-v1.zip", home.resolve(".cache"));
    for (int run = 0; run < 2; run++) {
      try (Client client = new Client(PULLED_FROM, home, options -> options.offline = true)) {
        assertThat(client.rows("SELECT count(*), sum(square) FROM numbers.squares"))
            .containsExactly(List.of(1000L, 332_833_500L));
        assertThat(Client.column(client.queria.search("平方数"), "table_name")).contains("squares");
        client.backend.cache().clear();
      }
    }
  }

  private static void unpack(String resource, Path folder) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(StoredFormatTest.class.getResourceAsStream(resource))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }
}
