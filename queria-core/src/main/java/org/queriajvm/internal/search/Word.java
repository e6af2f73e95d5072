package org.queriajvm.internal.search;

/**
 * A word of a query.
 *
 * @param typed as the user wrote it, for notes
 * @param text folded
 */
record Word(String typed, String text, Role role) {
  static Word of(String typed, Role role) {
    return new Word(typed, Folding.foldCaseAndKana(typed), role);
  }

  Word as(Role otherRole) {
    return new Word(typed, text, otherRole);
  }

  boolean isSpaced() {
    return Script.of(text.charAt(0)) == Script.SPACED;
  }
}
