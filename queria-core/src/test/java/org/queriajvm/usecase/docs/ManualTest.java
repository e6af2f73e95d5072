package org.queriajvm.usecase.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.spi.Docs;
import org.queriajvm.spi.DocsContract;
import org.queriajvm.spi.text.JsonText;

class ManualTest {
  private static final String RECIPES = page("Recipes", "guide", "SELECT 1");
  private static final String RECIPES_JA = page("レシピ", "guide", "本文");

  private final Docs docs =
      () ->
          Map.of(
              "architecture",
              page("Architecture", "internals", ""),
              "reference/cli",
              page("\"CLI: flags\"", "reference", "title: not front matter"),
              "recipes",
              RECIPES,
              "ja/recipes",
              RECIPES_JA);
  private final Manual manual = new Manual(docs);

  @Nested
  class FakeDocsKeepTheContract extends DocsContract {
    @Override
    protected Docs docs() {
      return docs;
    }
  }

  @Test
  void listsGuidesThenReferenceThenInternals() {
    ResultTable list = manual.list(null);

    assertThat(list.columns()).containsExactly("name", "section", "title", "description");
    assertThat(list.rows())
        .containsExactly(
            List.of("recipes", "guide", "Recipes", "About it."),
            List.of("reference/cli", "reference", "CLI: flags", "About it."),
            List.of("architecture", "internals", "Architecture", "About it."));
    assertThat(list.notes()).isEmpty();
  }

  @Test
  void aJapaneseListNamesThePagesThatComeInEnglish() {
    ResultTable list = manual.list("ja");

    assertThat(list.rows())
        .extracting(row -> row.get(2))
        .containsExactly("レシピ", "CLI: flags", "Architecture");
    assertThat(list.notes())
        .containsExactly("Not translated, so in English: reference/cli, architecture.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ja", "JA", "ja-JP", "ja_JP.UTF-8", "jp", "Japanese", "日本語"})
  void showsTheTranslation(String language) {
    assertThat(manual.show("recipes", language))
        .isEqualTo(new DocPage("recipes", "ja", RECIPES_JA));
  }

  @Test
  void aPageWithoutATranslationSaysThatItIsEnglish() {
    assertThat(manual.show("architecture", "ja").language()).isEqualTo("en");
    assertThat(manual.show("recipes", "fr")).isEqualTo(new DocPage("recipes", "en", RECIPES));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {" Recipes ", "recipes.md", "docs/recipes.md", "../recipes.md#joins", "/recipes"})
  void takesANameAsLinksSpellIt(String typed) {
    assertThat(manual.show(typed, null).markdown()).isEqualTo(RECIPES);
  }

  @Test
  void aPathIntoTheJapaneseFolderChoosesTheLanguage() {
    assertThat(manual.show("docs/ja/recipes.md", null).language()).isEqualTo("ja");
  }

  @ParameterizedTest
  @CsvSource({"recipies, recipes", "cli, reference/cli", "reference/cl, reference/cli"})
  void anUnknownNameGetsTheNearest(String typed, String nearest) {
    assertThatThrownBy(() -> manual.show(typed, null))
        .hasMessageContaining("Did you mean " + nearest)
        .hasMessageEndingWith("The pages are: architecture, recipes, reference/cli.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ja", "../../pom.xml"})
  void showsNothingButPages(String typed) {
    assertThatThrownBy(() -> manual.show(typed, null))
        .isInstanceOfSatisfying(
            QueriaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.NOT_FOUND));
  }

  @Test
  void aPageOverTheLimitIsCutAtALineAndSaysHowToReadTheRest() {
    DocPage page = new DocPage("long", "ja", "「行」\t\"引用\"\n".repeat(500));

    for (int limit = 1000; limit < 1050; limit++) {
      Map<String, Object> payload = page.payload(limit, "Read on.");
      assertThat(JsonText.utf8Length(payload)).isBetween(limit - 30, limit);
      assertThat(page.markdown()).startsWith((String) payload.get("markdown"));
      assertThat((String) payload.get("hint")).endsWith(" bytes. Read on.");
    }
    assertThat(page.payload(100_000, "")).containsOnlyKeys("name", "language", "markdown");
  }

  private static String page(String title, String section, String body) {
    return "---\ntitle: %s\ndescription: About it.\nsection: %s\n---\n\n%s\n"
        .formatted(title, section, body);
  }
}
