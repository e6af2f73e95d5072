package org.queriajvm.internal.search;

/**
 * A word of a query.
 *
 * @param typed as the user wrote it, for notes
 * @param text folded
 * @param term where the glossary's term of several words that it belongs to begins
 */
record Word(String typed, String text, Role role, int term) {
  static final int ALONE = -1;

  static Word of(String typed, Role role) {
    return new Word(typed, Folding.foldCaseAndKana(typed), role, ALONE);
  }

  Word as(Role otherRole) {
    return new Word(typed, text, otherRole, term);
  }

  Word inTerm(Role termRole, int firstWord) {
    return role == Role.FILLER ? this : new Word(typed, text, termRole, firstWord);
  }

  boolean isInTerm() {
    return term != ALONE;
  }

  boolean isSpaced() {
    return Script.of(text.charAt(0)) == Script.SPACED;
  }
}
