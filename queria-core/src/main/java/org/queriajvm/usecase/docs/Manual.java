package org.queriajvm.usecase.docs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.spi.Docs;
import org.queriajvm.spi.Table;
import org.queriajvm.spi.text.Suggestions;

/** Lists and shows the manual's pages, in English where there is no translation. */
public final class Manual {
  private static final String ENGLISH = "en";
  private static final String JAPANESE = "ja";
  private static final List<String> COLUMNS = List.of("name", "section", "title", "description");
  private static final List<String> SECTIONS = List.of("guide", "reference", "internals");

  private final Docs docs;

  public Manual(Docs docs) {
    this.docs = docs;
  }

  /** Lists guides, then reference pages, then internals. A null language is English. */
  public ResultTable list(@Nullable String language) {
    String wanted = code(language);
    List<DocPage> pages =
        names().stream()
            .map(name -> page(name, wanted))
            .sorted(Comparator.comparingInt(Manual::rank))
            .toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (DocPage page : pages) {
      rows.add(
          Table.row(
              page.name(), page.field("section"), page.field("title"), page.field("description")));
    }
    String untranslated =
        pages.stream()
            .filter(page -> !page.language().equals(wanted))
            .map(DocPage::name)
            .collect(joining(", "));
    return Table.of(COLUMNS, rows)
        .withNotes(
            untranslated.isEmpty()
                ? List.of()
                : List.of("Not translated, so in English: " + untranslated + "."));
  }

  /** Returns every page, and then every translation. */
  public List<DocPage> pages() {
    return Stream.of(ENGLISH, JAPANESE)
        .flatMap(
            language ->
                names().stream()
                    .map(name -> page(name, language))
                    .filter(page -> page.language().equals(language)))
        .toList();
  }

  /** Finds a page by its name, or by its path as the manual's own links spell it. */
  public DocPage show(String typed, @Nullable String language) {
    String path =
        typed
            .strip()
            .toLowerCase(Locale.ROOT)
            .replaceAll("^(\\.{0,2}/)*(docs/)?|(\\.md)?(#.*)?$", "");
    boolean translated = path.startsWith(JAPANESE + "/");
    String name = translated ? path.substring(JAPANESE.length() + 1) : path;
    if (!names().contains(name)) {
      throw new QueriaException(
          ErrorCode.NOT_FOUND,
          "There is no page '"
              + typed
              + "'."
              + Suggestions.didYouMean(nearest(name))
              + " The pages are: "
              + String.join(", ", names())
              + ".");
    }
    return page(name, translated && language == null ? JAPANESE : code(language));
  }

  private List<String> nearest(String name) {
    return Stream.concat(
            Suggestions.nearest(name, names(), page -> page).stream(),
            Suggestions.nearest(name, names(), page -> page.substring(page.indexOf('/') + 1))
                .stream())
        .distinct()
        .toList();
  }

  private List<String> names() {
    return docs.pages().keySet().stream()
        .filter(path -> !path.startsWith(JAPANESE + "/"))
        .sorted()
        .toList();
  }

  private DocPage page(String name, String language) {
    String translation = language.equals(JAPANESE) ? docs.pages().get("ja/" + name) : null;
    return translation != null
        ? new DocPage(name, language, translation)
        : new DocPage(name, ENGLISH, requireNonNull(docs.pages().get(name)));
  }

  private static int rank(DocPage page) {
    return SECTIONS.indexOf(requireNonNullElse(page.field("section"), "internals"));
  }

  private static String code(@Nullable String language) {
    if (language == null || language.isBlank()) {
      return ENGLISH;
    }
    String code = language.strip().toLowerCase(Locale.ROOT).replaceFirst("[-_].*", "");
    return switch (code) {
      case "jp", "japanese", "日本語" -> JAPANESE;
      case "english" -> ENGLISH;
      default -> code;
    };
  }
}
