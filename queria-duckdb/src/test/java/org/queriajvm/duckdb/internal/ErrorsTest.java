package org.queriajvm.duckdb.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.queriajvm.SqlPosition;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.internal.testing.OnTowns;

/** Errors that carry the fix. */
class ErrorsTest extends OnTowns {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      FROM twons.city                              | towns
      FROM towns.citty                             | towns.main.city
      FROM towns.stat.people                       | towns.stats.people
      FROM towns.main.people                       | towns.stats.people
      FROM people                                  | towns.stats.people
      FROM stats.people                            | towns.stats.people
      FROM towns.人口表                             | the name is towns.stats.people
      SELECT peeple FROM towns.people              | towns.stats.people.people
      SELECT 総人口 FROM towns.people               | the name is towns.stats.people.people
      SELECT p."総人口" FROM towns.people p         | the name is towns.stats.people.people
      FROM towns.people WHERE 総人口 > 1            | the name is towns.stats.people.people
      FROM towns.people ORDER BY 総人口             | the name is towns.stats.people.people
      SELECT * EXCLUDE (peeple) FROM towns.people  | towns.stats.people.people
      FROM towns.people JOIN posts.zip USING (aera) | posts.main.zip.area
      SELECT peeple FROM posts.served              | posts.main.served.people
      FROM towns.numbers                           | Could not convert
      SELECT st_area('POINT (1 2)'::GEOMETRY)      | QUERIA_EXTENSION_REPOSITORY
      """)
  void namesTheFixAndNoPath(String sql, String fix) {
    assertThat(client.failure(sql).getMessage())
        .contains(fix)
        .doesNotContain(home.toString(), "read_parquet", "LINE ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      SELECT '日本語', 1 +* FROM FROM                | FROM
      SELECT '日本語', nothing FROM towns.city       | nothing
      SELECT '日本語', 1 FROM towns.nothing          | towns.nothing
      EXPLAIN SELECT '𠮷', nothing FROM towns.city   | nothing
      SELECT '日本語', CAST(name AS INT) FROM towns.city | CAST
      """)
  void pointsAtThePlace(String line, String place) {
    SqlPosition position = client.failure("-- 説明\n" + line).position().orElseThrow();
    assertThat(position.line()).isEqualTo(2);
    assertThat(position.lineText().substring(position.column() - 1)).startsWith(place);
  }

  @Test
  void aFailureInsideAViewHasNoPlaceInTheStatement() {
    assertThat(
            client
                .failure("SELECT n, n, n, n, n, n, n, n, n, n, n, n, n, n, n FROM towns.numbers")
                .position())
        .isEmpty();
  }

  @Test
  void aClosedObjectSaysSo() {
    Client closed = new Client(store, home);
    closed.close();
    assertThat(closed.failure("SELECT 1")).hasMessageContaining("closed");
  }

  @Test
  void misplacedDoubleQuotesAreExplained() {
    assertThat(client.failure("FROM towns.city WHERE name = \"札幌市\""))
        .hasMessageContaining("write '札幌市'");
    assertThat(client.failure("FROM \"towns.main.city\""))
        .hasMessageContaining("outside the quotes");
  }
}
