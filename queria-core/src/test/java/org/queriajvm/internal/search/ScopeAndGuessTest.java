package org.queriajvm.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.queriajvm.internal.search.SmallStore.names;
import static org.queriajvm.spi.FixedCatalog.column;
import static org.queriajvm.spi.FixedCatalog.dataset;
import static org.queriajvm.spi.FixedCatalog.key;
import static org.queriajvm.spi.FixedCatalog.table;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.FixedCatalog;
import org.queriajvm.spi.Provenance;
import org.queriajvm.spi.TableInfo;

class ScopeAndGuessTest {
  private final FixedCatalog catalog =
      new FixedCatalog(
          dataset(
              "capital",
              "東京都のデータ",
              table("heads", "人口", null),
              table("wells", "井戸", "世田谷区と八王子市を含む。")),
          dataset(
              "nation",
              null,
              table("dense", "人口集中地区", null),
              table("squares", "メッシュ別の人口", null),
              table("towns", "市区町村の人口", "国勢調査による。", column("cityCode", "コード")),
              table("offences", "犯罪の件数", null, key("area", "地域", "city"), column("city_code", "旧")),
              table("wards", "小学校区", null),
              table("homes", "特別養護老人ホーム", null),
              table("visits", "訪問看護の事業所", null),
              table("crashes", "交通事故", null),
              table("aid", "福祉の指標", "生活保護を含む。"),
              table("results", "経営指標", null, column("per", "株価収益率"), column("stock", "在庫")),
              table("present", "今の境界", null),
              table("former", "歴史的な境界", null),
              table("dwellings", "住宅の一覧", null, column("yen", "価格")),
              table("dangers", "ハザードマップ", null),
              table("tracks", "鉄道の駅", null),
              table("trips", "観光の消費額", null),
              table("firms", "企業の一覧", null, column("name", "商号")),
              covering("early", "1920/1990"),
              covering("late", "2000/")),
          new DatasetInfo(
              "surveys",
              "1",
              null,
              Description.NONE,
              Provenance.NONE,
              List.of(table("s1/t1", "第1表", null)),
              Map.of("s1", Description.of("木材流通構造調査", null))),
          dataset("town", "遠野市のデータ", table("folk", "人口", null)));

  @ParameterizedTest
  @CsvSource({
    "世田谷区 犯罪, nation.offences",
    "八王子市の犯罪, nation.offences",
    "南魚沼市犯罪件数, nation.offences",
    "crime in Setagaya, nation.offences",
    "小学校区, nation.wards",
    "人口, nation.towns",
    "人口集中地区, nation.dense",
    "人口 メッシュ, nation.squares",
    "渋谷区 人口, capital.heads",
    "遠野市 人口, town.folk",
    "大阪市 人口, nation.towns",
    "1950年 気温, nation.early",
    "令和元年 気温, nation.late",
    "特養, nation.homes",
    "昭和30年 境界, nation.former",
    "令和7年 境界, nation.present",
    "生活保護 捕捉率, nation.aid",
    "house prices, nation.dwellings",
    "観光客数, nation.trips",
    "Where does crime proliferate unchecked?, nation.offences",
    "木材流通, surveys.t1"
  })
  void putsTheAnswerFirst(String keyword, String expected) {
    assertThat(names(search(keyword))).first().isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "国政調査, 国勢調査, nation.towns",
    "ハザートマップ, ハザードマップ, nation.dangers",
    "交通自己, 交通事故, nation.crashes",
    "交通事政, 交通事故, nation.crashes",
    "訪看, 訪問看護, nation.visits"
  })
  void marksACorrectionAsAGuess(String typed, String meant, String expected) {
    ResultTable result = search(typed);
    assertThat(names(result)).first().isEqualTo(expected);
    assertThat(result.notes())
        .containsExactly("'" + typed + "' was read as '" + meant + "', which is a guess.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "量子コンピュータ",
        "鉄道の時刻表",
        "railway timetables",
        "世田谷区 花粉",
        "国宝調査",
        "stock prices",
        "鉄道の時刻表を知りたい",
        "Where can I find railway timetables?"
      })
  void guessesNothingForWhatIsAbsent(String keyword) {
    assertThat(search(keyword).rows()).isEmpty();
  }

  @Test
  void aKeywordInsideAnotherTermIsOnlyAGuess() {
    ResultTable result = search("株価");
    assertThat(names(result)).containsExactly("nation.results.per");
    assertThat(result.notes()).singleElement().asString().contains("a guess");
  }

  @Test
  void pointsFromANameToTheTablesThatListSuchThings() {
    assertThat(search("任天堂").notes())
        .singleElement()
        .asString()
        .contains("as the value", "'企業 商号' for a company (nation.main.firms)");
    assertThat(search("山手線").notes())
        .singleElement()
        .asString()
        .contains("nation.main.tracks")
        .doesNotContain("company");
  }

  @Test
  void infersAKeyOnlyWhereTheTableDoesNotDeclareIt() {
    ResultTable result = SmallStore.search(catalog, SearchRequest.builder().keys(List.of("市区町村")));
    assertThat(names(result)).containsExactly("nation.towns", "nation.offences");
    assertThat(result.rows())
        .extracting(row -> row.get(7))
        .containsExactly("city (inferred)", "city");
  }

  private static TableInfo covering(String name, String period) {
    return new TableInfo(
        "main", name, false, false, Description.of("気温", null), null, period, List.of(), null);
  }

  private ResultTable search(String keyword) {
    return SmallStore.search(catalog, SearchRequest.builder().keyword(keyword));
  }
}
