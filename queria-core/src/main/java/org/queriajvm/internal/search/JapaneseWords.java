package org.queriajvm.internal.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits unspaced Japanese into words. There is no dictionary but the glossary and the descriptions
 * themselves: each possible piece earns points for being known to them, and the best split wins.
 * Pieces are kept short, since a query also looks for its neighbouring words run together.
 */
final class JapaneseWords {
  private static final int LONGEST_PIECE = 24;

  // Points for each character of a piece.
  private static final double IN_GLOSSARY = 3;
  private static final double PLACE = 2.6;
  private static final double IN_CORPUS = 2;
  private static final double UNKNOWN = 1.25;

  /** Less than UNKNOWN: 山 in 山手線 and バス in バスケット are there by chance. */
  private static final double SHORT_TERM = 1.2;

  /** Enough to read 観光客数 as 観光客 and 数, though descriptions have 客数. */
  private static final double SUFFIX = 1.2;

  private static final String COUNTING_SUFFIXES = "数率額量";

  private record Piece(int start, Role role, double points) {}

  private final String typed;
  private final String folded;
  private final Script[] scripts;
  private final Glossary glossary;
  private final Corpus corpus;

  private JapaneseWords(String typed, Glossary glossary, Corpus corpus) {
    this.typed = typed;
    this.folded = Folding.foldCaseAndKana(typed);
    this.glossary = glossary;
    this.corpus = corpus;
    scripts = new Script[typed.length()];
    for (int i = 0; i < scripts.length; i++) {
      char c = typed.charAt(i);
      boolean takesNeighboursScript = i > 0 && (c == 'ー' || c == 'ヶ');
      scripts[i] = takesNeighboursScript ? scripts[i - 1] : Script.of(c);
    }
  }

  static List<Word> split(String typed, Glossary glossary, Corpus corpus) {
    return new JapaneseWords(typed, glossary, corpus).split();
  }

  private List<Word> split() {
    // The last piece of the best split up to each place, with the points of that whole split.
    Piece[] best = new Piece[typed.length() + 1];
    best[0] = new Piece(0, Role.FILLER, 0);
    for (int end = 1; end <= typed.length(); end++) {
      for (int start = Math.max(0, end - LONGEST_PIECE); start < end; start++) {
        Piece piece = piece(start, end);
        if (piece != null
            && (best[end] == null || best[start].points() + piece.points() > best[end].points())) {
          best[end] = new Piece(start, piece.role(), best[start].points() + piece.points());
        }
      }
    }
    List<Word> words = new ArrayList<>();
    for (int end = typed.length(); end > 0; end = best[end].start()) {
      words.add(Word.of(typed.substring(best[end].start(), end), best[end].role()));
    }
    Collections.reverse(words);
    return words;
  }

  /** Returns null for what cannot be a word; one character always can. */
  private @Nullable Piece piece(int start, int end) {
    int length = end - start;
    String text = folded.substring(start, end);
    Script script = scripts[start];
    if (glossary.isFiller(typed.substring(start, end))
        && (start > 0 || length > 1 || script == Script.KANJI || typed.length() == 1)) {
      return new Piece(
          start, Role.FILLER, length == 1 ? UNKNOWN + 0.05 : (IN_CORPUS + 0.2) * length);
    }
    Role role = glossary.role(text);
    boolean oneScript = isOneScript(start, end);
    if (role != null) {
      boolean isShort = length == 1 || (length == 2 && oneScript && script != Script.KANJI);
      return new Piece(start, role, isShort ? SHORT_TERM * length : IN_GLOSSARY * length + 0.1);
    }
    if (Places.named(typed, start, end) != null) {
      return new Piece(start, Role.PLACE, PLACE * length + 0.1);
    }
    if (!oneScript) {
      return null;
    }
    if (script == Script.KANJI) {
      return kanji(start, end, text);
    }
    return script == Script.KATAKANA ? katakana(start, end) : hiragana(start, end, text);
  }

  private Piece kanji(int start, int end, String text) {
    if (text.length() == 1) {
      // Beside other kanji it is an affix; before hiragana that is no particle, a verb's stem.
      boolean standsAlone =
          isWholeRun(start, end)
              && (end == typed.length()
                  || scripts[end] != Script.HIRAGANA
                  || glossary.isFiller(typed.substring(end, end + 1)));
      boolean suffix = start > 0 && COUNTING_SUFFIXES.contains(text);
      return new Piece(
          start, standsAlone && !suffix ? Role.UNLISTED : Role.QUALIFIER, suffix ? SUFFIX : 0.5);
    }
    if (text.length() == 2 && !isTermWithSuffix(text) && corpus.contains(text)) {
      return new Piece(start, Role.UNLISTED, IN_CORPUS * 2);
    }
    return unknown(start, end, Role.UNLISTED);
  }

  private Piece katakana(int start, int end) {
    boolean fragment = end - start < 3 && !isWholeRun(start, end);
    return fragment
        ? new Piece(start, Role.QUALIFIER, -2 * IN_GLOSSARY)
        : unknown(start, end, Role.UNLISTED);
  }

  /**
   * Hiragana that opens a phrase is a word or a reading; after other words it is mostly grammar.
   */
  private Piece hiragana(int start, int end, String text) {
    if (text.length() >= 3 && corpus.contains(text)) {
      return new Piece(
          start, start == 0 ? Role.UNLISTED : Role.QUALIFIER, IN_CORPUS * text.length() - 1);
    }
    return unknown(start, end, start == 0 && text.length() > 1 ? Role.UNLISTED : Role.FILLER);
  }

  private static Piece unknown(int start, int end, Role role) {
    return new Piece(start, role, UNKNOWN * (end - start) - 0.2);
  }

  /** 駅別 and 駅数 are 駅 and a suffix, even where a description has them whole. */
  private boolean isTermWithSuffix(String pair) {
    String suffix = pair.substring(1);
    return glossary.role(pair.substring(0, 1)) != null
        && (glossary.isFiller(suffix) || glossary.role(suffix) == Role.QUALIFIER);
  }

  private boolean isOneScript(int start, int end) {
    for (int i = start + 1; i < end; i++) {
      if (scripts[i] != scripts[start]) {
        return false;
      }
    }
    return true;
  }

  private boolean isWholeRun(int start, int end) {
    return (start == 0 || scripts[start - 1] != scripts[start])
        && (end == scripts.length || scripts[end] != scripts[start]);
  }
}
