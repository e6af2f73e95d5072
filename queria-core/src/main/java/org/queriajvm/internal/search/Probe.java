package org.queriajvm.internal.search;

/**
 * A text to look for, which speaks for the query's words {@code from} up to {@code to}.
 *
 * @param text folded
 */
record Probe(String text, int from, int to, float weight, Fit fit) {
  /** How much of a Latin word the text has to be. */
  enum Fit {
    /** All of it. */
    WORD,
    /** Any part, for less; a short text must at least begin the word. */
    PART,
    /** The whole keyword as typed, which counts wherever it stands. */
    LITERAL
  }

  /** Returns what a match is worth, from 0 to 1, by whether it begins and ends a word. */
  float quality(boolean beginsWord, boolean endsWord) {
    if (beginsWord && endsWord) {
      return 1;
    }
    if (fit == Fit.PART && text.length() >= (beginsWord ? 3 : 4)) {
      return beginsWord ? 0.6f : 0.4f;
    }
    return fit == Fit.LITERAL ? 0.1f : 0;
  }
}
