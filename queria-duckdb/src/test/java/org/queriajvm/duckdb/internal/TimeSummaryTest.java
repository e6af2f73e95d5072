package org.queriajvm.duckdb.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.duckdb.internal.testing.Client;

/** DuckDB's SUMMARIZE cannot measure times in nanoseconds. */
class TimeSummaryTest {
  @Test
  void theErrorGivesACastThatWorks(@TempDir Path home) {
    String mend = "SUMMARIZE SELECT * REPLACE (col::TIME AS col) FROM ";
    try (Client client = new Client(null, home)) {
      String table = "(SELECT '01:00'::TIME_NS AS col)";
      assertThatThrownBy(() -> client.query("SUMMARIZE " + table)).hasMessageContaining(mend);
      assertThat(client.query(mend + table).rows().get(0)).contains("col", "01:00:00");
    }
  }
}
