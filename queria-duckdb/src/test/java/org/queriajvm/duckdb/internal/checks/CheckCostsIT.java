package org.queriajvm.duckdb.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.queriajvm.Queria;
import org.queriajvm.ResultTable;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.testing.DatasetWriter;
import org.queriajvm.duckdb.testing.FolderHost;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.SqlEngine;
import org.queriajvm.spi.SqlRequest;
import org.queriajvm.spi.TableInfo;
import org.queriajvm.spi.TableProfile;
import org.queriajvm.usecase.UseCases;

/** What the checks run, fetch and keep. */
class CheckCostsIT extends OnStatistics {
  private static final String WRONG = "SELECT sum(people) FROM stats.people";

  @TempDir Path home;
  private final List<String> run = new ArrayList<>();

  @Test
  void aLaterRunRepeatsAFindingWithoutLookingAgain() {
    ResultTable first = query(store, WRONG);
    ResultTable second = query(store, WRONG);
    assertThat(run).containsExactly(WRONG);
    assertThat(second.notes()).isEqualTo(first.notes()).hasSize(1);
    assertThat(second.suggestedSql()).isEqualTo(first.suggestedSql()).isPresent();
  }

  @Test
  void aNewRightStatementOnKnownTablesRunsAlone() {
    String sql =
        "SELECT p.pref, sum(people) FROM stats.people JOIN stats.prefs p USING (pref_code) WHERE age <> '総数' AND year = %d GROUP BY 1";
    assertThat(query(store, sql.formatted(2015)).notes()).isEmpty();
    assertThat(query(store, sql.formatted(2020)).notes()).isEmpty();
    assertThat(run).hasSize(1);
  }

  @Test
  void whatWasLearntOfAFileDoesNotOutliveItsContent() throws IOException {
    Path file = home.resolve("t.csv");
    for (int nation : List.of(15122, 1200)) {
      Files.writeString(file, "県,n\n全国," + nation + "\n甲,9011\n乙,4107\n丙,2004\n");
      try (Queria each =
          new Client(store, home, options -> options.attachments.put("f", file)).queria) {
        assertThat(each.query("SELECT sum(n) FROM f.t", 1).notes()).hasSize(nation == 1200 ? 0 : 1);
      }
    }
  }

  @Test
  void damagedFactsAreLearntAgain() throws IOException {
    List<String> notes = query(store, WRONG).notes();
    try (var files = Files.walk(home)) {
      for (Path fact : files.filter(file -> file.getParent().endsWith("checks-v1")).toList()) {
        Files.writeString(
            fact, Files.readString(fact).replaceFirst("(?s)\"rows\".*", "\"rows\":[]}"));
      }
    }
    assertThat(query(store, WRONG).notes()).isEqualTo(notes);
  }

  @Test
  void checksThatRunOutOfTimeLeaveTheAnswerAndSaySo() {
    try (Queria hasty =
        new Client(store, home)
            .backend
            .useCases()
            .checkTime(Duration.ofNanos(1))
            .build()
            .queria()) {
      ResultTable result = hasty.query(WRONG, 1);
      assertThat(result.rows()).isEqualTo(queria.query(WRONG, 1).rows());
      assertThat(result.suggestedSql()).isEmpty();
      // A very busy machine has no time for the labels either.
      for (String sql : List.of(WRONG, WRONG + " WHERE age <> '65歳以上'")) {
        assertThat(hasty.query(sql, 1).notes())
            .singleElement()
            .asString()
            .containsPattern("may count .* age '総数'|^There was no time");
      }
      assertThat(hasty.query(WRONG + " WHERE age <> '総数'", 1).notes())
          .noneMatch(note -> note.contains("may count"));
      assertThat(hasty.query("SELECT max(people) FROM stats.people", 1).notes()).isEmpty();
    }
    assertThat(query(store, WRONG).suggestedSql()).isPresent();
  }

  @ParameterizedTest
  @CsvSource({"0, repeats up to 3 times|no time to check", "3000, no time to check .*join"})
  void aJoinThatRepeatsRowsIsNotSilentWhenTimeRunsOut(int delay, String note) {
    String sql = "SELECT sum(area) FROM stats.prefs JOIN stats.towns USING (pref_code)";
    try (Client client = new Client(store, home)) {
      SqlEngine busy =
          watched(
              client.backend.engine(),
              probe -> {
                if (probe.contains("queria_row")) {
                  LockSupport.parkNanos(delay * 1_000_000L);
                }
              });
      Queria hasty =
          UseCases.over(client.backend.catalog(), busy)
              .checkTime(Duration.ofNanos(1))
              .build()
              .queria();
      assertThat(hasty.query(sql, 1).notes().toString()).containsPattern(note);
    }
  }

  @Test
  void theyFetchNoMoreThanAMegabyte(@TempDir Path large) throws IOException, SQLException {
    new DatasetWriter(large, "big")
        .table("t", "大", "md5(i::VARCHAR) AS name, i % 7 AS n", 300_000, 1)
        .finish();
    try (FolderHost host = new FolderHost(large, Duration.ZERO)) {
      assertThat(query(host.url(), "SELECT max(n) FROM big.t").notes()).isEmpty();
      host.resetCounts();
      assertThat(query(host.url(), "SELECT sum(n) FROM big.t").notes()).isEmpty();
      assertThat(run).hasSizeGreaterThan(1);
      assertThat(host.bytes()).isLessThan(1_000_000);
      host.resetCounts();
      assertThat(query(host.url(), "SELECT sum(n) + 1 FROM big.t").notes()).isEmpty();
      assertThat(host.bytes()).isLessThan(10_000);
    }
  }

  @Test
  void aTableLargerThanTheSampleIsLearntFromSlices(@TempDir Path large)
      throws IOException, SQLException {
    String part = "(1 + hash(i // 4, %s) %% 9000)::BIGINT";
    String value =
        "if(i %% 4 = 0, %s + %s + %s, %s)"
            .formatted(
                part.formatted("1::BIGINT"),
                part.formatted("2::BIGINT"),
                part.formatted("3::BIGINT"),
                part.formatted("i % 4"));
    new DatasetWriter(large, "big")
        .table(
            "t",
            "大",
            "'c' || i % 4 AS cat, 'a' || i // 4 % 500 AS area, 1980 + i // 2000 AS year, "
                + value
                + " AS n",
            80_000,
            2)
        .finish();
    assertThat(query(large, "SELECT sum(n) FROM big.t").suggestedSql())
        .hasValue("SELECT sum(n) FROM big.t WHERE cat = 'c0'");
  }

  @Test
  void labelsInTheProfileStandInForATableThatCannotBeFetched(@TempDir Path large)
      throws IOException, SQLException {
    new DatasetWriter(large, "big")
        .table(
            "t",
            "大",
            "md5(i::VARCHAR) AS name, ['総数', '男', '女'][i % 3 + 1] AS sex, i % 7 AS n",
            300_000,
            1)
        .finish();
    List<TableProfile.Value> sexes =
        Stream.of("総数", "男", "女").map(sex -> new TableProfile.Value(sex, 100_000)).toList();
    Catalog profiled =
        new Catalog() {
          @Override
          public List<DatasetInfo> describeAtHand() {
            return List.of();
          }

          @Override
          public Optional<TableProfile> profile(
              String dataset, TableInfo table, CallContext context) {
            return Optional.of(
                new TableProfile(
                    300_000L,
                    List.of(new TableProfile.Column("sex", 0L, 3L, sexes, true, null, null))));
          }
        };
    try (FolderHost host = new FolderHost(large, Duration.ZERO);
        Client client = new Client(host.url(), home)) {
      Queria labelled =
          UseCases.over(profiled, client.backend.engine())
              .checkTime(Duration.ofMinutes(1))
              .build()
              .queria();
      ResultTable result = labelled.query("SELECT sum(n) FROM big.t", 1);
      assertThat(result.notes()).singleElement().asString().contains("may count", "sex '総数'");
      assertThat(result.suggestedSql()).isEmpty();
      assertThat(labelled.query("SELECT sum(n) FROM big.t WHERE sex <> '総数'", 1).notes()).isEmpty();
    }
  }

  @Test
  void aSchemaSaysHowManyRowsAPartnerHasForEachKey() {
    try (Client demo = new Client(null, home)) {
      demo.queria.schema("census");
      assertThat(demo.queria.schema("geo").rows().toString())
          .contains(
              "census.pref.population (many rows per key)",
              "geo.main.prefectures (one row per key)");
    }
  }

  /** Runs one statement as a process of its own would, and records all that reaches the engine. */
  private ResultTable query(Object from, String sql) {
    run.clear();
    try (Client client = new Client(from, home)) {
      return UseCases.over(client.backend.catalog(), watched(client.backend.engine(), run::add))
          .facts(client.backend.facts())
          .checkTime(Duration.ofMinutes(1))
          .build()
          .queria()
          .query(sql, 100);
    }
  }

  private SqlEngine watched(SqlEngine engine, Consumer<String> watcher) {
    return (SqlEngine)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {SqlEngine.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("open")) {
                watcher.accept(((SqlRequest) arguments[0]).sql());
              }
              try {
                return method.invoke(engine, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
