package org.queriajvm.duckdb.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.internal.testing.StoreHost;
import org.queriajvm.duckdb.testing.Parcels;

/** A table laid out like the service's parcels gives up its footer and a statement's share. */
class RowGroupSharesIT {
  private static final int GROUPS = 2 * Parcels.PREFECTURES;

  @TempDir static Path store;
  private static Parcels parcels;
  @TempDir Path home;

  @BeforeAll
  static void write() throws Exception {
    parcels = Parcels.write(store, GROUPS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      FROM moj.parcels WHERE id = 654321                           | row_group_id = 39
      FROM moj.parcels WHERE pref = '20' AND id = 654321           | row_group_id = 39
      SELECT count(*), sum(area) FROM moj.parcels WHERE pref = '13' | row_group_id IN (24, 25) AND path_in_schema IN ('pref', 'area')
      """)
  void fetchesTheFooterAndItsChunks(String sql, String chunks) throws Exception {
    try (StoreHost host = new StoreHost(store);
        Client folder = new Client(store, home.resolve("folder"));
        Client remote = new Client(host, home)) {
      List<List<Object>> expected = folder.rows(sql);
      remote.rows("SELECT count(*) FROM moj.parcels");

      long fetched = host.bytesFor(() -> assertThat(remote.asAnalyst(sql)).isEqualTo(expected));

      long share = parcels.footerBytes() + parcels.bytesOf(chunks);
      assertThat(expected).hasSize(1);
      assertThat(fetched).isBetween(share, share + share / 20);
      assertThat(host.bytesFor(() -> remote.query(sql))).as("its checks").isLessThan(1_000_000);
    }
  }
}
