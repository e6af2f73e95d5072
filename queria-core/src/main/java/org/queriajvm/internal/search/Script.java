package org.queriajvm.internal.search;

/** The kinds of character that tell where words begin and end. */
enum Script {
  /** Letters and digits of any writing that puts spaces between words. */
  SPACED,
  KANJI,
  HIRAGANA,
  KATAKANA,
  /** Space, punctuation and symbols. */
  NONE;

  static Script of(char c) {
    if (c >= 'a' && c <= 'z') {
      return SPACED;
    }
    if (c >= 'ぁ' && c <= 'ゞ') {
      return HIRAGANA;
    }
    if (c >= 'ァ' && c <= 'ヾ') {
      return c == '・' ? NONE : KATAKANA;
    }
    if ((c >= 0x3400 && c <= 0x9FFF)
        || (c >= 0xF900 && c <= 0xFAFF)
        || c == '々'
        || Character.isSurrogate(c)) {
      return KANJI;
    }
    return Character.isLetterOrDigit(c) ? SPACED : NONE;
  }

  boolean isJapanese() {
    return this != SPACED && this != NONE;
  }
}
