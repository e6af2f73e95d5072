package org.queriajvm.duckdb.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.Rows;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.internal.testing.Fixtures;
import org.queriajvm.duckdb.internal.testing.StoreHost;
import org.queriajvm.duckdb.testing.DatasetWriter;

/** A table with so many files that it is planned even on a warm cache, and held by one lock. */
class ManyFilesIT {
  private static final int FILES = 260;
  private static final String SUM = "SELECT sum(id)::BIGINT FROM d.t";
  private static final long TOTAL = 2599L * 2600 / 2;

  @TempDir static Path store;
  @TempDir Path home;

  /** Clears the cache in a home folder. */
  static final class Evicter {
    public static void main(String[] args) {
      try (Client client = new Client(args[0], Path.of(args[1]))) {
        client.backend.cache().clear();
      }
    }
  }

  @BeforeAll
  static void write() throws Exception {
    new DatasetWriter(store, "d")
        .shardedTable("t", "t", "i AS id, i % 7 AS kind", FILES, 10)
        .finish();
  }

  @Test
  void givesTheRowsOfTheFolderOnAColdCacheAndAWarmOne() throws IOException {
    List<String> statements =
        List.of(
            "SELECT count(*) FROM d.t",
            "FROM d.t LIMIT 1",
            "FROM d.t LIMIT 3 OFFSET 29",
            "FROM d.t WHERE id = 1234",
            "FROM d.t WHERE id = -1",
            "FROM d.t WHERE kind = 3 AND id > 2580",
            "SELECT count(*), (SELECT max(id) FROM d.t WHERE id < 15) FROM d.t",
            "SELECT count(*) FROM d.t WHERE id > 25",
            "FROM d.t ORDER BY id DESC LIMIT 2",
            SUM);
    try (StoreHost host = new StoreHost(store);
        Client folder = new Client(store, home.resolve("folder"));
        Client remote = new Client(host, home)) {
      for (String cache : List.of("cold", "warm")) {
        for (String sql : statements) {
          assertThat(remote.rows(sql)).as("%s: %s", cache, sql).isEqualTo(folder.rows(sql));
        }
      }
      assertThat(host.paths()).filteredOn(path -> path.endsWith(".parquet")).hasSize(FILES);
    }
  }

  @Test
  void aWarmLimitUsesOneFileAndASumNoticesALostOne() throws IOException {
    try (StoreHost host = new StoreHost(store);
        Client client = new Client(host, home)) {
      client.value(SUM);
      FileTime longAgo = FileTime.fromMillis(0);
      for (Path copy : copies()) {
        Files.setLastModifiedTime(copy, longAgo);
      }
      assertThat(client.value("FROM d.t LIMIT 1")).isEqualTo(0L);
      assertThat(copies()).filteredOn(copy -> copy.toFile().lastModified() > 0).hasSize(1);

      Files.delete(copies().get(100));
      assertThat(client.value(SUM)).isEqualTo(TOTAL);
      assertThat(copies()).hasSize(FILES);
    }
  }

  @Test
  void filesStayWhileAStatementReadsThemWhicheverProcessEvicts() throws Exception {
    try (StoreHost host = new StoreHost(store);
        Client client = new Client(host, home)) {
      client.value(SUM);
      try (Rows rows = client.queria.stream("FROM d.t")) {
        client.backend.cache().clear();
        // Its end must not take the first statement's lock with it.
        client.value(SUM);
        evictInAnotherProcess(host);
        assertThat(copies()).hasSize(FILES);
        assertThat(Client.drain(rows)).hasSize(FILES * 10);
      }
      evictInAnotherProcess(host);
      assertThat(copies()).isEmpty();
    }
  }

  @Test
  void aFolderIsReadOnlyWhereAStatementNeedsIt(@TempDir Path copy) throws IOException {
    Fixtures.copy(store, copy);
    Files.delete(copy.resolve("datasets/queria/d/tables/main/t/shard=200/data_0.parquet"));
    try (Client client = new Client(copy, home)) {
      assertThat(client.value("FROM d.t LIMIT 1")).isEqualTo(0L);
      assertThat(client.value("FROM d.t WHERE id = 2599")).isEqualTo(2599L);
      assertThat(client.failure(SUM)).hasMessageContaining("shard=200");
    }
  }

  @Test
  void aDamagedListOfFilesIsMadeAgain() throws IOException {
    try (Client client = new Client(store, home)) {
      client.value(SUM);
    }
    try (Stream<Path> all = Files.walk(home)) {
      int damaged = 0;
      for (Path index : all.filter(file -> file.getParent().endsWith("index")).toList()) {
        String sound = Files.readString(index);
        String changed = sound.replaceFirst("(\"packed\":\".{40}).{8}", "$1AAAAAAAA");
        damaged += changed.equals(sound) ? 0 : 1;
        Files.writeString(index, changed);
      }
      assertThat(damaged).isOne();
    }
    try (Client client = new Client(store, home)) {
      assertThat(client.value(SUM)).isEqualTo(TOTAL);
    }
  }

  private void evictInAnotherProcess(StoreHost host) throws Exception {
    Process evicter =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Evicter.class.getName(),
                host.toString(),
                home.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(evicter.getInputStream().readAllBytes(), UTF_8);
    assertThat(evicter.waitFor()).as(output).isZero();
  }

  private List<Path> copies() throws IOException {
    try (Stream<Path> all = Files.walk(home)) {
      return all.filter(file -> file.getParent().endsWith("data"))
          .filter(file -> file.getFileName().toString().matches("\\p{XDigit}{32}"))
          .toList();
    }
  }
}
