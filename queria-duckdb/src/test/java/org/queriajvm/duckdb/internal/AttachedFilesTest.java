package org.queriajvm.duckdb.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.queriajvm.duckdb.internal.testing.Client.column;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.duckdb.internal.common.FileTrees;
import org.queriajvm.duckdb.internal.common.Json;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.testing.Client;
import org.queriajvm.duckdb.internal.testing.Fixtures;
import org.queriajvm.duckdb.internal.testing.LakeWriter;
import org.queriajvm.duckdb.internal.testing.StoreHost;

/** A user's files beside the open data, through the whole engine. */
class AttachedFilesTest {
  private static final String SHOPS = "shop,pref_code\n札幌店,01\n新宿店,13\n渋谷店,13\n";

  @TempDir Path home;
  @TempDir Path mine;

  private Client attach(Path path) {
    return new Client(null, home, options -> options.attachments.put("mine", path));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(mine.resolve(name).getParent());
    return Files.writeString(mine.resolve(name), text);
  }

  @Test
  void areListedSearchedAndJoined() throws IOException {
    write("shops.csv", SHOPS);
    write("shops.tabledoc.yml", "title: 直営店一覧\ncolumns: [{name: pref_code, entity: 都道府県}]");
    try (Client client = attach(mine)) {
      assertThat(column(client.queria.listDatasets(), "datasource"))
          .containsExactly("calendar", "census", "geo", "mine");
      assertThat(
              column(
                  client.queria.search(SearchRequest.builder().keyword("直営店").build()),
                  "table_name"))
          .containsExactly("shops");
      assertThat(column(client.queria.schema("mine"), "joins").toString())
          .contains("census.pref.population");
      ResultTable result =
          client.query(
              "SELECT prefecture, round(count(*) * 100000 / population, 3) FROM mine.shops JOIN census.population USING (pref_code) WHERE year = 2020 GROUP BY prefecture, population ORDER BY 2");
      assertThat(result.rows()).containsExactly(List.of("東京都", 0.014), List.of("北海道", 0.019));
      assertThat(result.notes()).isEmpty();
    }
  }

  @Test
  void anEmbedderIsToldOfSettingsAndNotOfFlags() throws IOException {
    write("open.csv", "name,n\n甲,1\n乙,2\n丙,3,4,5\n");
    write("days.csv", "day,n\n01/02/2024,1\n");
    try (Client client = attach(mine)) {
      assertThatThrownBy(() -> client.query("FROM mine.open"))
          .hasMessageContaining("the setting mine.open.")
          .hasMessageNotContaining("--");
      for (ResultTable result : List.of(client.query("FROM days"), client.queria.schema("mine"))) {
        assertThat(result.notes().toString()).contains("the setting mine.").doesNotContain("--");
      }
    }
  }

  @Test
  void codesThatLostTheirZerosStillJoin() throws IOException {
    try (Client client = attach(write("shops.csv", "shop,pref_code\na,1\nb,13\n"))) {
      assertThat(
              client.rows(
                  "SELECT prefecture FROM mine.shops JOIN geo.prefectures USING (pref_code) ORDER BY shop"))
          .containsExactly(List.of("北海道"), List.of("東京都"));
    }
  }

  /** DuckDB writes no such file, so its footer is altered. */
  private Path parquet(String select, String inFooter, String altered) throws Exception {
    Path file = mine.resolve("t.parquet");
    try (Connection db = DuckDb.open()) {
      DuckDb.execute(db, "COPY (" + select + ") TO " + Sql.text(file.toString()));
    }
    return Files.writeString(
        file, Files.readString(file, ISO_8859_1).replace(inFooter, altered), ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"code", "CODE"})
  void aParquetColumnThatDuckDbRenamesKeepsItsValues(String name) throws Exception {
    try (Client client = attach(parquet("SELECT 1 AS code, 2 AS edoc, 3 AS n", "edoc", name))) {
      assertThat(client.rows("FROM mine.t")).containsExactly(List.of(1L, 2L, 3L));
    }
  }

  @Test
  void aParquetDecimalThatWouldBeRoundedIsRefused() throws Exception {
    // In Thrift: scale 2 and precision 38, made 39.
    try (Client client =
        attach(parquet("SELECT 1.5::DECIMAL(38,2) AS yen", "\25\4\25L", "\25\4\25N"))) {
      assertThat(client.failure("FROM mine.t"))
          .hasMessageContaining("'yen' is a decimal of more than 38 digits");
    }
  }

  @Test
  void anOpenClientFollowsEveryChange() throws IOException {
    Path shops = write("shops.csv", SHOPS);
    try (Client client = attach(mine)) {
      assertThat(client.rows("FROM mine.shops")).hasSize(3);
      write("shops.csv", "shop,staff\n那覇店,4\n");
      assertThat(client.rows("FROM mine.shops")).containsExactly(List.of("那覇店", 4L));

      assertThat(client.queria.search(SearchRequest.builder().keyword("turnover").build()).rows())
          .isEmpty();
      write("sales/turnover.jsonl", "{\"yen\": 5}");
      assertThat(
              column(
                  client.queria.search(SearchRequest.builder().keyword("turnover").build()),
                  "table_name"))
          .contains("turnover");
      assertThat(client.value("FROM mine.sales.turnover")).isEqualTo(5L);

      write("shops.tabledoc.yml", "annotations: {queria: {types: {staff: VARCHAR}}}");
      assertThat(client.value("SELECT staff FROM mine.shops")).isEqualTo("4");

      Files.delete(shops);
      assertThat(client.failure("FROM mine.shops").code()).isEqualTo(ErrorCode.NOT_FOUND);
      assertThat(
              column(
                  client.query(
                      "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'mine'"),
                  "table_name"))
          .containsExactly("turnover");
    }
  }

  @Test
  void aTablesNameAloneIsEnough() throws IOException {
    Path shops = write("shops.csv", "n\n1\n2\n");
    write("2311.csv", "n\n5\n");
    write("a-b.csv", "n\n7\n");
    try (Client client = attach(shops)) {
      assertThat(client.value("SELECT max(shops.n) FROM shops")).isEqualTo(2L);
      assertThat(client.rows("FROM Mine JOIN mine.shops USING (n)")).hasSize(2);
      assertThat(client.rows("WITH shops AS (SELECT 1) FROM shops")).hasSize(1);
      assertThat(client.failure("FROM capitals")).hasMessageContaining("geo.main.capitals");
    }
    try (Client client = attach(mine)) {
      assertThat(client.value("FROM \"2311\"")).isEqualTo(5L);
      assertThat(client.failure("FROM mine")).hasMessageContaining("mine.main.shops");
      assertThat(client.failure("FROM 2311")).hasMessageContaining("double quotes: \"2311\"");
      assertThat(client.failure("FROM mine.2311")).hasMessageContaining("mine.\"2311\"");
      assertThat(client.failure("SELECT n FROM mine.a-b")).hasMessageContaining("mine.\"a-b\"");
      write("sub/shops.csv", "n\n1\n");
      assertThat(client.failure("FROM shops"))
          .hasMessageContaining("mine.main.shops or mine.sub.shops");
    }
  }

  @Test
  void aStatementConvertsOnlyTheFilesThatItReads() throws IOException {
    write("quick.csv", "店,n\na,1\n合計,1\n");
    write("slow.csv", "n\n1\n");
    try (Client client = attach(mine)) {
      assertThat(client.query("FROM mine.quick").rows()).hasSize(1);
      try (Stream<Path> cached = Files.walk(home)) {
        assertThat(cached.filter(file -> file.toString().endsWith(".parquet"))).hasSize(1);
      }
      assertThat(client.value("SELECT column1 FROM mine._as_written.quick WHERE row_number = 3"))
          .isEqualTo("合計");
      assertThat(client.asAnalyst("FROM m._as_written.slow, m.quick", "mine as m")).hasSize(2);
      assertThat(client.rows("SHOW TABLES FROM mine")).hasSize(2);
    }
  }

  @Test
  void aDoubtReachesWhoeverUsesTheTable() throws IOException {
    write("shops.csv", SHOPS);
    write("sales.csv", "shop,yen\na,10\nb,closed\nc,9\n");
    String doubt = "sales.csv: yen stays text, as 'closed' in row 3";
    try (Client client = attach(mine)) {
      assertThat(client.query("SELECT max(yen) FROM mine.sales").notes())
          .singleElement()
          .asString()
          .startsWith(doubt);
      assertThat(client.queria.columns("mine", "sales").notes())
          .singleElement()
          .asString()
          .startsWith(doubt);
      assertThat(client.failure("SELECT sum(yen) FROM mine.sales")).hasMessageContaining(doubt);
      assertThat(client.failure("SELECT yen::INTEGER FROM mine.sales")).hasMessageContaining(doubt);
      assertThat(client.query("FROM mine.shops").notes()).isEmpty();
      assertThat(client.queria.columns("mine", "shops").notes()).isEmpty();
    }
  }

  @Test
  void aFileThatIsPassedOverIsNamedWithTheRemedy() throws IOException {
    write("shops.csv", SHOPS);
    write("old.ods", "");
    String note = "old.ods is not read: save it as .xlsx.";
    try (Client client = attach(mine)) {
      assertThat(client.queria.schema("mine").notes()).containsExactly(note);
      assertThat(client.failure("FROM mine.old")).hasMessageContaining(note);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      t.tabledoc.yaml    | annotations: {queria: {header_row: none}} | end its name in tabledoc.yml
      t.tabledoc.yml.txt | annotations: {queria: {header_row: none}} | end its name in tabledoc.yml
      t.tabledoc.YML     | annotations: {queria: {header_row: none}} | end its name in tabledoc.yml
          T.tabledoc.yml     | annotations: {queria: {header_row: none}} | describes no table
          t.csv.tabledoc.yml | annotations: {queria: {header_row: none}} | describes no table
      t.tabledoc.yml     | header_row: none                          | in the wrong place
      t.tabledoc.yml     | annotations: {header_row: none}           | in the wrong place
      t.tabledoc.yml     | annotations.queria: {header_row: none}    | in the wrong place
      """)
  void aMisplacedSettingIsPointedOut(String name, String yaml, String remedy) throws IOException {
    Path file = write("t.csv", "a,b\n3,4,5\n");
    write(name, yaml);
    for (Path attached : List.of(file, mine)) {
      try (Client client = attach(attached)) {
        assertThat(client.failure("FROM mine.t")).hasMessageContaining(remedy);
      }
    }
  }

  @Test
  void anAgentOpensNoFileByItsPathNorLearnsOne() throws IOException {
    Path shops = write("shops.csv", SHOPS);
    Path neighbour = write("salaries.csv", "word\nswordfish\n");
    try (Client client = attach(shops)) {
      assertThat(client.rows("FROM mine.shops")).hasSize(3);
      assertThat(client.failure("FROM mine.salaries")).hasMessageNotContaining("main.salaries");
      for (Path file : List.of(shops, neighbour)) {
        assertThat(client.failure("FROM read_csv('" + file + "')").code())
            .isEqualTo(ErrorCode.REFUSED);
      }
      for (String sql :
          List.of(
              "EXPLAIN FROM mine.shops",
              "EXPLAIN ANALYZE FROM mine.shops",
              "FROM information_schema.views")) {
        assertThat(client.rows(sql).toString()).doesNotContain(home.toString(), mine.toString());
      }
    }
    assertThat(FileTrees.children(mine)).containsExactlyInAnyOrder(shops, neighbour);
  }

  @Test
  void theGuardsRefusalsHoldForThemTheirNeighboursAndTheirCopies() throws IOException {
    Path shops = write("shops.csv", SHOPS);
    Path neighbour = write("salaries.csv", "word\nswordfish\n");
    try (StoreHost elsewhere = new StoreHost(mine);
        Client client = attach(shops)) {
      client.rows("FROM mine.shops");
      Path copy;
      try (Stream<Path> cached = Files.walk(home)) {
        copy =
            cached.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow();
      }
      byte[] before = Files.readAllBytes(copy);
      for (String template : guardCases("refuse")) {
        for (Path file : List.of(shops, neighbour)) {
          String sql =
              template
                  .replace("{FILE}", file.toString())
                  .replace("{DIR}", mine.toString())
                  .replace("{URL}", elsewhere.toString())
                  .replace("{DATA}", copy.toString())
                  .replaceAll("calendar\\.(main\\.)?holidays", "mine.main.shops");
          QueriaException refusal = client.failure(sql);
          assertThat(refusal.code()).as(sql).isEqualTo(ErrorCode.REFUSED);
          assertThat(refusal).as(sql).hasMessageNotContaining("swordfish");
        }
      }
      assertThat(elsewhere.requests).isEmpty();
      assertThat(copy).hasBinaryContent(before);
    }
    assertThat(FileTrees.children(mine)).containsExactlyInAnyOrder(shops, neighbour);
    assertThat(shops).content(UTF_8).isEqualTo(SHOPS);
  }

  @Test
  void whatTheGuardAllowsStillRuns() throws IOException {
    Path shops = write("shops.csv", SHOPS);
    try (Client client =
        new Client(
            Fixtures.shared("store"), home, options -> options.attachments.put("mine", shops))) {
      client.rows("FROM mine.shops, calendar.holidays LIMIT 1");
      for (String sql : guardCases("run")) {
        assertThat(client.query(sql).rows()).as(sql).isNotEmpty();
      }
    }
  }

  private static List<String> guardCases(String side) {
    return Json.texts(Fixtures.json(Fixtures.RESOURCES.resolve("guard-cases.json")).path(side));
  }

  @Test
  void aNameThatWouldHideADatasetIsRefused() throws IOException, SQLException {
    Path shops = write("shops.csv", SHOPS);
    Path store = home.resolve("store");
    new LakeWriter(store, "census").table("t", "SELECT 1 AS a").publish();
    Files.writeString(store.resolve("index.json"), "{\"datasets\": [\"queria/census\"]}");
    try (StoreHost host = new StoreHost(store)) {
      for (Object where : Arrays.asList(null, store, host)) {
        assertThatThrownBy(
                () -> {
                  try (Client client =
                      new Client(
                          where, home, options -> options.attachments.put("Census", shops))) {
                    client.value("FROM census.shops");
                  }
                })
            .hasMessageContaining("would hide");
      }
    }
  }

  @Test
  void nothingOfThemReachesTheHost() throws IOException, SQLException {
    Path shops = write("shops.csv", SHOPS);
    Path store = home.resolve("store");
    new LakeWriter(store, "areas").table("t", "SELECT '13' AS pref_code").publish();
    try (StoreHost host = new StoreHost(store);
        Client client = new Client(host, home, options -> options.attachments.put("mine", shops))) {
      assertThat(client.rows("FROM mine.shops s JOIN areas.t USING (pref_code) WHERE s.shop <> ''"))
          .hasSize(2);
      client.queria.columns("mine");
      assertThat(host.paths())
          .isNotEmpty()
          .noneMatch(path -> path.contains("mine") || path.contains("shops"));
    }
  }

  @Test
  void theCabinetOfficesHolidaysMatchThePublishedOnesRowForRow() throws IOException {
    Files.copy(Fixtures.shared("files/syukujitsu.csv"), mine.resolve("days.csv"));
    write("tabledoc.yml", "annotations: {queria: {encoding: cp932}}");
    try (Client client =
        new Client(
            Fixtures.shared("store"), home, options -> options.attachments.put("mine", mine))) {
      assertThat(client.rows("FROM mine.days"))
          .hasSize(1067)
          .isEqualTo(client.rows("FROM calendar.main.holidays ORDER BY date"));
    }
  }
}
