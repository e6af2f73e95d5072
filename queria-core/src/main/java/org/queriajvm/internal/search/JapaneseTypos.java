package org.queriajvm.internal.search;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what was meant by a Japanese word that has one wrong character. */
final class JapaneseTypos {
  private static final int MOST_WORDS = 3;
  private static final int LONGEST = 12;

  // How far apart two kanji of one reading may stand. Two-kanji words have many honest neighbours.
  private static final int NEAR = 24;
  private static final int FAR = 64;

  /** A part of a keyword, and what it should have been. */
  record Correction(String typed, String meant) {}

  /** JIS X 0208 orders its 2,965 common kanji by reading, so homophones stand together. */
  private static final class ByReading {
    static final String KANJI = commonKanji();

    private static String commonKanji() {
      byte[] codes = new byte[2 * 2965];
      for (int i = 0; i < codes.length / 2; i++) {
        codes[2 * i] = (byte) (0xB0 + i / 94);
        codes[2 * i + 1] = (byte) (0xA1 + i % 94);
      }
      return new String(codes, Charset.forName("EUC-JP"));
    }
  }

  private JapaneseTypos() {}

  /** Looks at each word that the glossary lacks, with its neighbours first and then alone. */
  static @Nullable Correction find(List<Word> words, Corpus corpus) {
    for (int count = Math.min(MOST_WORDS, words.size()); count > 0; count--) {
      for (int from = 0; from + count <= words.size(); from++) {
        Correction found = in(words.subList(from, from + count), corpus);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable Correction in(List<Word> words, Corpus corpus) {
    StringBuilder joined = new StringBuilder();
    boolean[] doubtful = new boolean[LONGEST + 1];
    boolean anyDoubt = false;
    for (Word word : words) {
      if (word.role() == Role.PLACE || joined.length() + word.text().length() > LONGEST) {
        return null;
      }
      for (char c : word.typed().toCharArray()) {
        doubtful[joined.length()] =
            Script.of(c) != Script.HIRAGANA
                && word.role() != Role.FILLER
                && Glossary.bundled().role(word.text()) == null;
        anyDoubt |= doubtful[joined.length()];
        joined.append(c);
      }
    }
    String typed = joined.toString();
    String text = Folding.foldCaseAndKana(typed);
    if (!anyDoubt || text.length() < 2 || corpus.contains(text)) {
      return null;
    }
    for (int at = 0; at < text.length(); at++) {
      String meant =
          doubtful[at] ? withOneReplaced(text, at, isInPair(doubtful, at), corpus) : null;
      if (meant != null) {
        return new Correction(typed, meant);
      }
    }
    String term = text.length() > 3 ? termLike(text, doubtful) : null;
    if (term != null) {
      return new Correction(typed, term);
    }
    if (text.length() > 4 && text.chars().allMatch(c -> Script.of((char) c) == Script.KATAKANA)) {
      for (String near : Glossary.bundled().corrections(text)) {
        if (near.length() > 4) {
          return new Correction(typed, near);
        }
      }
    }
    return null;
  }

  /**
   * Finds a term that begins or ends like the text, and differs from it in any one character, or in
   * two that sound alike: an input method converts a whole word wrongly, as in 交通自己.
   */
  private static @Nullable String termLike(String text, boolean[] doubtful) {
    TextIndex terms = Glossary.bundled().text();
    for (int offset : new int[] {0, text.length() - 2}) {
      String pair = text.substring(offset, offset + 2);
      for (int at = terms.first(pair); at > 0; at = terms.next(pair, at)) {
        int start = at - offset;
        if (start > 0 && start + text.length() < terms.all().length()) {
          String term = terms.all().substring(start, start + text.length());
          if (isSlip(text, term, doubtful) && Glossary.bundled().role(term) == Role.SUBJECT) {
            return term;
          }
        }
      }
    }
    return null;
  }

  private static boolean isSlip(String text, String term, boolean[] doubtful) {
    int wrong = 0;
    int homophones = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) != term.charAt(i)) {
        if (!doubtful[i]) {
          return false;
        }
        wrong++;
        homophones +=
            soundingLike(text.charAt(i), text.length()).indexOf(term.charAt(i)) < 0 ? 0 : 1;
      }
    }
    return wrong == 1 || (wrong == 2 && homophones == 2);
  }

  private static boolean isInPair(boolean[] doubtful, int at) {
    return doubtful[at + 1] || (at > 0 && doubtful[at - 1]);
  }

  /** A lone kanji beside a term is usually an affix, so only the glossary may overrule it. */
  private static @Nullable String withOneReplaced(
      String text, int at, boolean inPair, Corpus corpus) {
    char[] chars = text.toCharArray();
    for (char other : soundingLike(chars[at], text.length()).toCharArray()) {
      chars[at] = other;
      String candidate = new String(chars);
      Role role = Glossary.bundled().role(candidate);
      if (role == null
          ? inPair && text.length() > 3 && corpus.contains(candidate)
          : role.isEssential() && (text.length() > 2 || corpus.contains(candidate))) {
        return candidate;
      }
    }
    return null;
  }

  private static String soundingLike(char c, int wordLength) {
    if (Script.of(c) == Script.KATAKANA) {
      // Unicode puts a kana's small and voiced forms next to it.
      return wordLength < 4
          ? ""
          : new String(new char[] {(char) (c + 1), (char) (c - 1), (char) (c + 2), (char) (c - 2)});
    }
    String all = ByReading.KANJI;
    int at = all.indexOf(c);
    int reach = wordLength == 2 ? NEAR : FAR;
    return at < 0 ? "" : all.substring(Math.max(0, at - reach), Math.min(all.length(), at + reach));
  }
}
