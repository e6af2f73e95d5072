package org.queriajvm.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.queriajvm.internal.search.SmallStore.names;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;

class FilterSearchTest {
  @ParameterizedTest
  @ValueSource(strings = {"city", "CITY", "市区町村コード", "自治体", "Municipality"})
  void aKeyGoesByItsNameOrAnAlias(String key) {
    assertThat(names(search(request().keys(List.of(key)))))
        .containsExactly("land.points", "people.by_city");
  }

  @Test
  void aTableMustHaveEveryKey() {
    assertThat(names(search(request().keys(List.of("city", "prefecture code")))))
        .containsExactly("people.by_city");
  }

  @Test
  void aPublishersOwnKeyIsKnownToo() {
    assertThat(names(search(request().keys(List.of("bus line"))))).containsExactly("land.stops");
  }

  @Test
  void anUnknownKeyListsTheKnownOnes() {
    assertThatThrownBy(() -> search(request().keys(List.of("prefectur"))))
        .hasMessageContaining("Did you mean prefecture?")
        .hasMessageContaining(
            "prefecture, city, small_area, town, mesh, corporate_number, postal_code, bus_line");
  }

  @Test
  void eachColumnTermMatchesANameATitleOrAKeyAlias() {
    assertThat(names(search(request().columns(List.of("人口")))))
        .containsExactly("people.by_city", "people.by_pref");
    assertThat(names(search(request().columns(List.of("TOTAL", "団体コード")))))
        .containsExactly("people.by_city");
    assertThat(names(search(request().columns(List.of("unit_price")))))
        .containsExactly("land.points");
  }

  @Test
  void aColumnTermIsTranslatedOnlyWhenNoColumnHasIt() {
    ResultTable result = search(request().columns(List.of("humidity")));
    assertThat(names(result)).containsExactly("sky.daily_readings");
    assertThat(result.notes()).singleElement().asString().contains("translations");
  }

  @Test
  void geoKeepsTablesWithAGeometryColumn() {
    assertThat(names(search(request().geo(true)))).containsExactly("land.points");
  }

  @Test
  void filtersCombineWithTheKeywordAndReturnTables() {
    ResultTable result =
        search(
            request()
                .keyword("人口")
                .keys(List.of("city"))
                .entryType(SearchRequest.EntryType.COLUMN));
    assertThat(names(result)).containsExactly("people.by_city", "land.points");
    assertThat(result.notes()).singleElement().asString().contains("entry type was ignored");
  }

  @Test
  void anEmptyResultSaysWhichPartFailed() {
    assertThat(search(request().keys(List.of("mesh"))).notes())
        .singleElement()
        .asString()
        .contains("No table passes");
    assertThat(search(request().keyword("気温").geo(true)).notes())
        .singleElement()
        .asString()
        .contains("none that passes the filters");
    assertThat(search(request().columns(List.of("zzqxv"))).notes())
        .contains("No column mentions 'zzqxv'.");
  }

  @Test
  void refusesBlankOrEndlessFilters() {
    assertThatThrownBy(() -> search(request().columns(List.of(" "))))
        .hasMessageContaining("nothing to search for");
    assertThatThrownBy(() -> search(request().keys(Collections.nCopies(21, "city"))))
        .hasMessageContaining("20 terms at most");
  }

  private static SearchRequest.Builder request() {
    return SearchRequest.builder();
  }

  private static ResultTable search(SearchRequest.Builder request) {
    return SmallStore.search(SmallStore.catalog(), request);
  }
}
