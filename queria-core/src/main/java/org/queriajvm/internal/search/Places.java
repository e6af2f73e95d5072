package org.queriajvm.internal.search;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recognises prefectures and municipalities: those of places.txt, and others by their suffix. */
final class Places {
  private static final String SUFFIXES = "市区町村郡";
  private static final int LONGEST = 7;
  private static final Map<String, Place> LISTED = read();

  private Places() {}

  /** Takes a folded name in Japanese or romaji. */
  static @Nullable Place listed(String name) {
    return LISTED.get(name);
  }

  /** Returns the place that this part of a text names, if it names one. */
  static @Nullable Place named(String text, int start, int end) {
    if (end - start > LONGEST) {
      return null;
    }
    String name = Folding.foldCaseAndKana(text.substring(start, end));
    Place listed = LISTED.get(name);
    if (listed != null || name.length() < 3 || SUFFIXES.indexOf(text.charAt(end - 1)) < 0) {
      return listed;
    }
    Place namesake = LISTED.get(name.substring(0, name.length() - 1));
    if (namesake != null) {
      return new Place(name, namesake.prefecture());
    }
    return looksLikeName(text, start, end - 1) && !endsInTerm(text, start, end)
        ? new Place(name, null)
        : null;
  }

  /** Returns the place that a title or a description opens with. */
  static @Nullable Place opening(@Nullable String text) {
    if (text == null) {
      return null;
    }
    String head = Folding.foldCaseAndKana(text.substring(0, Math.min(LONGEST, text.length())));
    for (int end = head.length(); end > 1; end--) {
      boolean hasSuffix = SUFFIXES.indexOf(head.charAt(end - 1)) >= 0;
      Place place = hasSuffix ? named(text, 0, end) : LISTED.get(head.substring(0, end));
      if (place != null) {
        return place;
      }
    }
    return null;
  }

  /** A name is in kanji, or all in kana and then at the start, where no particle can be. */
  private static boolean looksLikeName(String text, int start, int end) {
    Script script = Script.of(text.charAt(start));
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      boolean joiner = i > start && i < end - 1 && "ヶケノツ".indexOf(c) >= 0;
      if ((Script.of(c) != script && !joiner) || (i > start + 1 && "県市郡".indexOf(c) >= 0)) {
        return false;
      }
    }
    return script == Script.KANJI || (script.isJapanese() && start == 0 && end > 1);
  }

  /** 小学校区, 地方都市 and 中央市場 are not places: a term ends before the suffix, or holds it. */
  private static boolean endsInTerm(String text, int start, int end) {
    for (int from = start; from < end; from++) {
      for (int to = Math.max(end - 1, from + 2); to <= Math.min(text.length(), end + 3); to++) {
        if (Glossary.bundled().role(text.substring(from, to)) != null) {
          return true;
        }
      }
    }
    return false;
  }

  private static Map<String, Place> read() {
    Map<String, Place> places = new HashMap<>(1024);
    for (String line : BundledText.lines("places.txt")) {
      String prefecture = line.substring(0, line.indexOf('/'));
      for (String entry : BundledText.split(Folding.foldCaseAndKana(line), ' ')) {
        int slash = entry.indexOf('/');
        Place place = new Place(slash < 0 ? entry : entry.substring(0, slash), prefecture);
        places.put(place.name(), place);
        if (slash > 0) {
          places.putIfAbsent(place.shortName(), place);
          places.putIfAbsent(entry.substring(slash + 1), place);
        }
      }
    }
    return places;
  }
}
