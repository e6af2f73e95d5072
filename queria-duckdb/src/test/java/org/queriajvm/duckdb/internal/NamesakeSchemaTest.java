package org.queriajvm.duckdb.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.internal.testing.LakeWriter;

/** A schema may have the name of a dataset, its own included. */
class NamesakeSchemaTest {
  @ParameterizedTest
  @ValueSource(strings = {"other", "d", "temp"})
  void itsTablesAndViewsReadBeforeAndAfterThatDatasetIsUsed(
      String schema, @TempDir Path store, @TempDir Path home) throws Exception {
    new LakeWriter(store, "other").table("one", "SELECT 1 AS n").publish();
    new LakeWriter(store, "d")
        .table(schema + ".t", "SELECT 20 AS n")
        .view(schema + ".v", "WITH c AS (FROM t) SELECT n * 10 AS n FROM c")
        .view("w", "SELECT v.n + one.n AS n FROM " + schema + ".v, other.main.one")
        .publish();
    try (Client client = new Client(store, home)) {
      assertThat(client.value("FROM d.v")).isEqualTo(200L);
      assertThat(client.value("SELECT t.n + one.n FROM d.t, other.one")).isEqualTo(21L);
      assertThat(client.value("FROM d.v")).isEqualTo(200L);
      assertThat(client.value("FROM d.w")).isEqualTo(201L);
      assertThat(client.rows("SHOW TABLES FROM d"))
          .contains(List.of("t"), List.of("v"), List.of("w"));
      assertThat(client.rows("SHOW TABLES")).contains(List.of("t"), List.of("v"), List.of("one"));
      assertThat(
              client.value(
                  "SELECT count(*) FROM information_schema.columns WHERE table_catalog = 'd' AND column_name = 'n'"))
          .isEqualTo(3L);
    }
  }
}
