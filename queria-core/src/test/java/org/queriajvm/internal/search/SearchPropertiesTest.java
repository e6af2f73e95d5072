package org.queriajvm.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.queriajvm.spi.FixedCatalog.column;
import static org.queriajvm.spi.FixedCatalog.dataset;
import static org.queriajvm.spi.FixedCatalog.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.queriajvm.Call;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.FixedCatalog;

class SearchPropertiesTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "人口",
            "の",
            "別",
            "駅",
            "バス",
            "ー",
            "ｶﾅ",
            "Ａ",
            "①",
            "𠮷",
            "price",
            "of",
            "s",
            "Code",
            "2020",
            "_",
            ".",
            " ",
            "%",
            "\"",
            "\n",
            "ヶ",
            "cost of living")
        .list()
        .ofMaxSize(7)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "4", tries = 1000)
  void whateverContainsTheKeywordIsFound(
      @ForAll("texts") String before,
      @ForAll("texts") String keyword,
      @ForAll("texts") String after) {
    Assume.that(!keyword.isBlank());
    String text = before + keyword + after;
    FixedCatalog catalog =
        new FixedCatalog(
            dataset(
                "d",
                text,
                table("best", keyword, keyword),
                table("t", null, text),
                table("u", null, null, column("c", text))));
    assertThat(
            SmallStore.names(SmallStore.search(catalog, SearchRequest.builder().keyword(keyword))))
        .contains("d", "d.best", "d.t", "d.u.c");
  }

  @Property(seed = "4", tries = 500)
  void anyTextGetsRowsOrANote(@ForAll @StringLength(min = 1, max = 500) String text) {
    Assume.that(!text.isBlank());
    for (SearchRequest.Builder request :
        List.of(
            SearchRequest.builder().keyword(text),
            SearchRequest.builder().columns(List.of(text)))) {
      ResultTable result = SmallStore.search(SmallStore.catalog(), request);
      assertThat(result.rows().size() + result.notes().size()).isPositive();
    }
  }

  @Test
  void theShortCutOfFoldingAgreesWithNfkc() {
    for (int c = 0; c <= Character.MAX_VALUE; c++) {
      String text = "カ" + (char) c;
      assertThat(Folding.fold(text))
          .isEqualTo(Folding.foldCaseAndKana(Normalizer.normalize(text, Normalizer.Form.NFKC)));
    }
  }

  @Test
  void everyTermOfTheGlossaryFindsItsJapanese() {
    List<String> rows = BundledText.lines("glossary.txt");
    rows.removeIf(row -> row.startsWith("["));
    assertThat(rows).hasSizeGreaterThan(500);
    List<String> lost = new ArrayList<>();
    for (String row : rows) {
      String[] columns = (row + "||").split("\\|", -1);
      String japanese = BundledText.split(columns[1], ',').get(0);
      CatalogSearch search =
          new CatalogSearch(new FixedCatalog(dataset("d", null, table("t", japanese, null))));
      for (String term : BundledText.split(columns[0] + ',' + columns[3], ',')) {
        SearchRequest request = SearchRequest.builder().keyword(term).build();
        if (search.search(request, new CallContext(new Call())).rows().isEmpty()) {
          lost.add(term);
        }
      }
    }
    assertThat(lost).isEmpty();
  }
}
