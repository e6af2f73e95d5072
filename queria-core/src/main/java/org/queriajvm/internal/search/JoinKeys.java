package org.queriajvm.internal.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Queria's vocabulary of join keys, and the other ways in which people type them. */
public final class JoinKeys {
  /** Each key's name, then its aliases. */
  private static final List<List<String>> VOCABULARY =
      List.of(
          List.of("prefecture", "都道府県", "都道府県コード", "都道府県名", "prefecture code"),
          List.of(
              "city",
              "市区町村",
              "市区町村コード",
              "全国地方公共団体コード",
              "団体コード",
              "自治体",
              "市町村",
              "municipality",
              "municipality code",
              "city code"),
          List.of("small_area", "町丁目", "町丁字", "小地域", "町名"),
          List.of("town", "町字", "町字ID", "machiaza"),
          List.of("mesh", "地域メッシュ", "メッシュ", "メッシュコード", "grid", "mesh code"),
          List.of("corporate_number", "法人番号", "法人", "corporation"),
          List.of("postal_code", "郵便番号", "zip code"));

  private static final Map<String, List<String>> BY_SPELLING = bySpelling();

  private JoinKeys() {}

  /** Returns what all spellings of a key have in common. A publisher's own key has one spelling. */
  static String identity(String key) {
    return Folding.squash(spellings(key).get(0));
  }

  /** Returns the vocabulary's name for an alias, and any other key as it is. */
  public static String nameOf(String key) {
    return spellings(key).get(0);
  }

  /** Returns a key's name, then its aliases. */
  static List<String> spellings(String key) {
    return BY_SPELLING.getOrDefault(Folding.squash(key), List.of(key));
  }

  static List<String> names() {
    return VOCABULARY.stream().map(spellings -> spellings.get(0)).toList();
  }

  static boolean isInVocabulary(String key) {
    return BY_SPELLING.containsKey(Folding.squash(key));
  }

  private static Map<String, List<String>> bySpelling() {
    Map<String, List<String>> keys = new HashMap<>();
    for (List<String> spellings : VOCABULARY) {
      for (String spelling : spellings) {
        keys.put(Folding.squash(spelling), spellings);
      }
    }
    return keys;
  }
}
