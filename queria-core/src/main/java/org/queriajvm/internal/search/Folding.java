package org.queriajvm.internal.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/** Brings text to the one form in which it is compared. */
final class Folding {
  private static final int HIRAGANA_TO_KATAKANA = 'ア' - 'あ';
  private static final int FULL_WIDTH_TO_ASCII = 'Ａ' - 'A';

  private Folding() {}

  /** Evens out width, letter case and kana. */
  static String fold(String text) {
    char[] chars = text.toCharArray();
    return foldInPlace(chars, 0, chars.length)
        ? new String(chars)
        : foldCaseAndKana(Normalizer.normalize(text, Normalizer.Form.NFKC));
  }

  /**
   * Folds text that is in ASCII and plain Japanese, as most is. At any other character it gives up
   * and returns false: the text then needs NFKC, which is slower and may change its length.
   */
  static boolean foldInPlace(char[] chars, int from, int to) {
    for (int i = from; i < to; i++) {
      char c = chars[i];
      if (c >= 'ぁ' && c <= 'ゖ') {
        chars[i] = (char) (c + HIRAGANA_TO_KATAKANA);
      } else if (c < 0x80 || (c >= '！' && c <= '～')) {
        int ascii = c < 0x80 ? c : c - FULL_WIDTH_TO_ASCII;
        chars[i] =
            (char) (ascii >= 'A' && ascii <= 'Z' ? ascii + ('a' - 'A') : ascii < ' ' ? ' ' : ascii);
      } else if (!isPlainJapanese(c)) {
        return false;
      }
    }
    return true;
  }

  /** Returns NFKC. Its tables are slow to load, and most text needs none of them. */
  static String evenWidth(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80 && !isPlainJapanese(text.charAt(i))) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
      }
    }
    return text;
  }

  /** Keeps the length, so that a place in the result is the same place in {@code text}. */
  static String foldCaseAndKana(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c >= 'ぁ' && c <= 'ゖ') {
        chars[i] = (char) (c + HIRAGANA_TO_KATAKANA);
      } else if (c < '、' || c > 0x9FFF) {
        chars[i] = c < ' ' ? ' ' : Character.toLowerCase(c);
      }
    }
    return new String(chars);
  }

  /** Splits a name at punctuation and at the humps of camelCase, and folds the parts. */
  static List<String> nameParts(String name) {
    char[] chars = evenWidth(name).toCharArray();
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= chars.length; i++) {
      boolean separator = i == chars.length || Script.of(chars[i]) == Script.NONE;
      if (separator || isHump(chars, i)) {
        if (i > start) {
          parts.add(foldCaseAndKana(new String(chars, start, i - start)));
        }
        start = separator ? i + 1 : i;
      }
    }
    return parts;
  }

  /** Returns a name with nothing between its parts, the same for snake_case and camelCase. */
  static String squash(String name) {
    return String.join("", nameParts(name));
  }

  /** Finds the C of postalCode and of ZIPCode, but no hump in IDs. */
  private static boolean isHump(char[] text, int at) {
    if (at == 0 || (text[at] >= 'a' && text[at] <= 'z') || !Character.isUpperCase(text[at])) {
      return false;
    }
    return Character.isLowerCase(text[at - 1])
        || (at + 2 < text.length
            && Character.isLowerCase(text[at + 1])
            && Character.isLowerCase(text[at + 2]));
  }

  private static boolean isPlainJapanese(char c) {
    return (c >= 0x4E00 && c <= 0x9FFF)
        || (c >= 'ぁ' && c <= 'ゖ')
        || (c >= 'ァ' && c <= 'ー')
        || (c >= '、' && c <= '〜');
  }
}
