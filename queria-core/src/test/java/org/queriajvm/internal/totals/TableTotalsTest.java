package org.queriajvm.internal.totals;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TableTotalsTest {
  private static final String SHOPS =
      """
      region,shop,sales
      東,一号,1234
      東,二号,5871
      東,小計,7105
      西,三号,912
      西,四号,4406
      西,五号,3377
      西,小計,8695
      全社,合計,15800""";

  @Test
  void findsSubtotalsThatFollowTheirParts() {
    TableTotals totals = TableTotals.of(Samples.of(SHOPS));
    assertThat(totals.axes())
        .singleElement()
        .extracting(Axis::key)
        .isEqualTo(List.of("region", "shop"));
    assertThat(totals.values())
        .isEqualTo(Map.of("region", Set.of("全社"), "shop", Set.of("小計", "合計")));
  }

  @Test
  void readsBackWhatItWrote() {
    TableTotals totals = TableTotals.of(Samples.of(SHOPS));
    assertThat(TableTotals.parse(totals.toRows())).isEqualTo(totals);
    assertThat(TableTotals.parse(TableTotals.UNKNOWN.toRows())).isEqualTo(TableTotals.UNKNOWN);
  }

  @Test
  void findsUnlabelledLevelsByTheirCodes() {
    assertThat(
            totals(
                """
                code,firms,staff
                B2,733,20114
                A,1620,48011
                B1,415,9932
                A1,1208,31746
                B,1148,30046
                A2,412,16265"""))
        .containsExactlyInAnyOrder("A", "B");
  }

  @Test
  void allowsForRounding() {
    assertThat(totals("place,thousands\n北,5225\n全国,28114\n東,14048\n西,8838\n南,2"))
        .containsExactly("全国");
  }

  @Test
  void aTopmostTotalMayHoldPeopleOfUnknownAge() {
    assertThat(totals("age,people\n総数,101250\n0～14,12004\n15～64,59311\n65～,28790"))
        .containsExactly("総数");
  }

  @Test
  void aDistrictWithOneTownDoesNotHideTheTotalAboveIt() {
    assertThat(
            totals(
                "place,people\n甲県,201873\n乙市,170455\n丙郡,20311\n丁町,20311\n戊郡,11107\n己町,7019\n庚村,4088"))
        .containsExactlyInAnyOrder("甲県", "丙郡", "戊郡");
  }

  @Test
  void aLabelAndAnExactSumOfTwoAreEnough() {
    assertThat(totals("city,n\n甲市,300\n乙市,200\n全県,500")).containsExactly("全県");
    assertThat(totals("city,n\n県全体,51\n甲市,30\n乙市,21")).containsExactly("県全体");
  }

  @Test
  void aLabelIsNotEnough() {
    assertThat(totals("zone,fee\n全国,1200\n関東,600\n関西,700\n九州,900")).isEmpty();
  }

  @Test
  void roundNumbersAddUpByChance() {
    assertThat(totals("plan,fee\n松,3000\n竹,2000\n梅,1000")).isEmpty();
  }

  @Test
  void rowsThatNothingTellsApartHaveNoTotals() {
    assertThat(TableTotals.of(Samples.of("zone,amount\n全国,30.5\n関東,10.25\n関東,20.25")))
        .isEqualTo(TableTotals.UNKNOWN);
  }

  private static List<String> totals(String csv) {
    return TableTotals.of(Samples.of(csv)).values().values().stream().flatMap(Set::stream).toList();
  }
}
