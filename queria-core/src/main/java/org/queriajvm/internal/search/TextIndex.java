package org.queriajvm.internal.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds any substring in a list of short texts. Each place links to the next place that starts with
 * the same two characters, which takes one pass to build and needs no idea of what a word is.
 */
final class TextIndex {
  /** Ends each text. Folding removes control characters, so no match runs across it. */
  private static final char END = '\n';

  private static final String PREFIX_ENDS = "別総各全";
  private static final String SUFFIXES = "別数等率量額名者";

  private final String all;
  private final int[] starts;
  private final BitSet hiddenBreaks;
  private final int[] firstPlace;
  private final int[] nextPlace;
  private final int[] sizes;

  /** Collects texts, which it folds and numbers from zero. */
  static final class Builder {
    private final BitSet hiddenBreaks = new BitSet();
    private char[] all = {END};
    private int length = 1;
    private int[] starts = new int[64];
    private int count;

    void add(String text) {
      begin(text.length());
      text.getChars(0, text.length(), all, length);
      if (Folding.foldInPlace(all, length, length + text.length())) {
        length += text.length();
      } else {
        String folded = Folding.fold(text);
        reserve(folded.length());
        folded.getChars(0, folded.length(), all, length);
        length += folded.length();
      }
      all[length++] = END;
    }

    /** Adds folded parts run together, while each still counts as a word. */
    void addJoined(List<String> parts) {
      begin(0);
      for (String part : parts) {
        reserve(part.length());
        hiddenBreaks.set(length);
        part.getChars(0, part.length(), all, length);
        length += part.length();
      }
      all[length++] = END;
    }

    TextIndex build() {
      begin(0);
      return new TextIndex(all, length, Arrays.copyOf(starts, count), hiddenBreaks);
    }

    private void begin(int textLength) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count * 2);
      }
      starts[count++] = length;
      reserve(textLength);
    }

    private void reserve(int textLength) {
      if (length + textLength >= all.length) {
        all = Arrays.copyOf(all, 2 * (length + textLength));
      }
    }
  }

  private TextIndex(char[] chars, int length, int[] starts, BitSet hiddenBreaks) {
    this.all = new String(chars, 0, length);
    this.starts = starts;
    this.hiddenBreaks = hiddenBreaks;
    firstPlace = new int[Integer.highestOneBit(Math.max(length, 64))];
    nextPlace = new int[length];
    sizes = new int[firstPlace.length];
    for (int text = starts.length - 2; text >= 0; text--) {
      link(chars, starts[text], starts[text + 1] - 1);
    }
  }

  private void link(char[] chars, int from, int to) {
    for (int place = to - 2; place >= from; place--) {
      int bucket = bucket(chars[place], chars[place + 1]);
      nextPlace[place] = firstPlace[bucket];
      firstPlace[bucket] = place;
      sizes[bucket]++;
    }
  }

  /** Returns all the texts, each between two line breaks. */
  String all() {
    return all;
  }

  /** Returns the first place of {@code needle}, or a number below 1. */
  int first(String needle) {
    return needle.length() == 1 ? all.indexOf(needle.charAt(0)) : follow(needle, 0);
  }

  /** Returns the place of {@code needle} after one where it was found, or a number below 1. */
  int next(String needle, int place) {
    return needle.length() == 1 ? all.indexOf(needle.charAt(0), place + 1) : follow(needle, place);
  }

  /** Returns the number of the text that holds a place. */
  int textAt(int place) {
    int found = Arrays.binarySearch(starts, place);
    return found >= 0 ? found : -found - 2;
  }

  int length(int text) {
    return starts[text + 1] - starts[text] - 1;
  }

  /** Tells whether a word may begin or end before this place. In Japanese one always may. */
  boolean isBreak(int place) {
    char before = all.charAt(place - 1);
    char after = all.charAt(place);
    return Script.of(before) != Script.SPACED
        || Script.of(after) != Script.SPACED
        || Character.isDigit(before) != Character.isDigit(after)
        || hiddenBreaks.get(place);
  }

  /**
   * Tells whether a compound of kanji or katakana runs on across this place, other than with an
   * affix.
   */
  boolean isInCompound(int place) {
    char before = all.charAt(place - 1);
    char after = all.charAt(place);
    Script script = Script.of(before);
    return (script == Script.KANJI || script == Script.KATAKANA)
        && Script.of(after) == script
        && PREFIX_ENDS.indexOf(before) < 0
        && SUFFIXES.indexOf(after) < 0;
  }

  boolean hasWord(String word) {
    for (int place = first(word); place > 0; place = next(word, place)) {
      if (isBreak(place) && isBreak(place + word.length())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the words and phrases of which {@code typed} may be a typo. One slip leaves either the
   * part before the middle letter or the part after it as it was, so only those are looked for.
   */
  Set<String> nearSpellings(String typed) {
    Set<String> words = new LinkedHashSet<>();
    int middle = (typed.length() - 1) / 2;
    if (middle > 0) {
      addNear(typed, typed.substring(0, middle), true, words);
      addNear(typed, typed.substring(middle + 1), false, words);
    }
    return words;
  }

  private void addNear(String typed, String part, boolean begins, Set<String> words) {
    for (int place = first(part); place > 0; place = next(part, place)) {
      for (int length = typed.length() - 1; length <= typed.length() + 1; length++) {
        int start = begins ? place : place + part.length() - length;
        if (start > 0 && start + length < all.length() && isWord(start, start + length)) {
          String word = all.substring(start, start + length);
          if (English.isTypoOf(typed, word)) {
            words.add(word);
          }
        }
      }
    }
  }

  private boolean isWord(int start, int end) {
    boolean word = isBreak(start) && isBreak(end);
    for (int place = start; word && place < end; place++) {
      char c = all.charAt(place);
      word = Character.isLetter(c) || (c == ' ' && place > start && place < end - 1);
    }
    return word;
  }

  /** Follows the links of the needle's rarest pair of characters, from a match or from 0. */
  private int follow(String needle, int after) {
    int offset = 0;
    int rarest = bucket(needle.charAt(0), needle.charAt(1));
    for (int i = 1; i < needle.length() - 1 && sizes[rarest] > 0; i++) {
      int bucket = bucket(needle.charAt(i), needle.charAt(i + 1));
      if (sizes[bucket] < sizes[rarest]) {
        rarest = bucket;
        offset = i;
      }
    }
    int place = after == 0 ? firstPlace[rarest] : nextPlace[after + offset];
    while (place > 0 && !all.startsWith(needle, place - offset)) {
      place = nextPlace[place];
    }
    return place - offset;
  }

  private int bucket(char first, char second) {
    return (((first << 16 | second) * 0x9E3779B1) >>> 10) & (firstPlace.length - 1);
  }
}
