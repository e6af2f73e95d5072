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
    return foldCaseAndKana(evenWidth(text));
  }

  /** Returns NFKC. Its tables are slow to load, and most text needs none of them. */
  static String evenWidth(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c >= '！' && c <= '～') {
        chars[i] = (char) (c - FULL_WIDTH_TO_ASCII);
      } else if (c >= 0x80 && !isAlreadyNormal(c)) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
      }
    }
    return new String(chars);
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
    String text = evenWidth(name);
    String folded = foldCaseAndKana(text);
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      boolean separator = i == text.length() || Script.of(text.charAt(i)) == Script.NONE;
      if (separator || isHump(text, i)) {
        if (i > start) {
          parts.add(folded.substring(start, i));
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
  private static boolean isHump(String text, int at) {
    if (at == 0 || !Character.isUpperCase(text.charAt(at))) {
      return false;
    }
    return Character.isLowerCase(text.charAt(at - 1))
        || (at + 2 < text.length()
            && Character.isLowerCase(text.charAt(at + 1))
            && Character.isLowerCase(text.charAt(at + 2)));
  }

  private static boolean isAlreadyNormal(char c) {
    return (c >= 0x4E00 && c <= 0x9FFF)
        || (c >= 'ぁ' && c <= 'ゖ')
        || (c >= 'ァ' && c <= 'ー')
        || (c >= '、' && c <= '〜');
  }
}
