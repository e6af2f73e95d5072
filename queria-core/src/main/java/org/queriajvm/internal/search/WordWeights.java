package org.queriajvm.internal.search;

import java.util.ArrayList;
import java.util.List;

/** What each word of a query counts for: more by its role, and the fewer tables have it. */
final class WordWeights {
  /** From this strength on, a word counts as fully present. */
  private static final float CLEAR_MATCH = 0.45f;

  // The strength of a word in a title or a name: inside a compound, and standing free.
  private static final float IN_HEADING = 0.6f;
  private static final float WHOLE_HEADING = 0.9f;

  /** The least share of a query's essential words that an answer has. */
  private static final float ENOUGH = 0.36f;

  /** What is left of a score when next to none of the words are there. */
  private static final float SOME_WORDS = 0.4f;

  /** The spread of a subject that only a few tables have. */
  private static final float RARE = 4;

  private final List<Word> words;
  private final float[] spread;
  private final float[] weights;
  private final boolean[] essential;
  private final List<String> missing = new ArrayList<>();
  private final boolean sentence;
  private final boolean headIsAbsent;
  private int missingSubjects;
  private boolean knownIsMissing;

  /**
   * @param spread for each word, its strengths (1 at most) summed over all that was searched
   */
  WordWeights(Query query, float[] spread, int tables) {
    words = query.words();
    this.spread = spread;
    sentence = query.sentence();
    weights = new float[words.size()];
    essential = new boolean[words.size()];
    boolean anyEssential = false;
    float sum = 0;
    for (int i = 0; i < weights.length; i++) {
      Role role = words.get(i).role();
      anyEssential |= role.isEssential();
      boolean passedOver = sentence && role == Role.UNLISTED && spread[i] == 0;
      weights[i] =
          (passedOver ? Role.QUALIFIER : role).weight()
              * (float) (1 + Math.log(1 + tables / (spread[i] + 2)));
      sum += weights[i];
      if (spread[i] == 0 && role.isEssential()) {
        missing.add(words.get(i).typed());
        knownIsMissing |= role == Role.SUBJECT;
        missingSubjects += role.isSubject() ? 1 : 0;
      }
    }
    headIsAbsent = isHeadAbsent(query, spread);
    for (int i = 0; i < weights.length; i++) {
      weights[i] /= sum;
      essential[i] = anyEssential ? words.get(i).role().isEssential() : weights[i] > 0;
    }
  }

  /** Returns the essential words that nothing matches. */
  List<String> missing() {
    return missing;
  }

  /** Scores strengths, one for each word. Having all the words beats having one of them well. */
  float score(float[] strengths) {
    float coverage = coverage(strengths);
    return average(strengths) * (SOME_WORDS + (1 - SOME_WORDS) * coverage * coverage);
  }

  float average(float[] strengths) {
    float sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * strengths[i];
    }
    return sum;
  }

  /** Tells whether this answers the query. Prices of other things do not answer "bitcoin price". */
  boolean isAnswer(float[] strengths) {
    boolean hasSubject = false;
    int present = 0;
    for (int i = 0; i < weights.length; i++) {
      Role role = words.get(i).role();
      hasSubject |= role.isSubject() && strengths[i] > leastBesideMissing(i);
      present += essential[i] && strengths[i] > 0 ? 1 : 0;
    }
    return !headIsAbsent
        && (missingSubjects == 0 || (hasSubject && present + (sentence ? 1 : 0) >= missingSubjects))
        && coverage(strengths) >= ENOUGH;
  }

  /**
   * A phrase is about its last noun. If the glossary knows that and no description has it, the
   * words before it answer another question: railways are not railway timetables.
   */
  private static boolean isHeadAbsent(Query query, float[] spread) {
    for (int i = spread.length - 1; i >= 0; i--) {
      Word word = query.words().get(i);
      if (word.role().isEssential()) {
        boolean phrase = word.isSpaced() || query.literal().indexOf(' ') < 0;
        return phrase && word.role() == Role.SUBJECT && spread[i] == 0;
      }
    }
    return false;
  }

  /**
   * How strong a subject must be to answer a query whose other subject is nowhere. An unknown word
   * in a sentence, or beside a rare subject, is seldom what the query is about.
   */
  private float leastBesideMissing(int at) {
    if (words.get(at).role() == Role.UNLISTED) {
      return WHOLE_HEADING;
    }
    return (sentence || spread[at] < RARE) && !knownIsMissing ? 0 : IN_HEADING;
  }

  boolean hasAllWords(float[] strengths) {
    return coverage(strengths) > 0.99f;
  }

  boolean hasEssentialWord(float[] strengths) {
    return coverage(strengths) > 0;
  }

  private float coverage(float[] strengths) {
    float present = 0;
    float all = 0;
    for (int i = 0; i < weights.length; i++) {
      if (essential[i]) {
        present += weights[i] * Math.min(1, withItsTerm(strengths, i) / CLEAR_MATCH);
        all += weights[i];
      }
    }
    return present / all;
  }

  /** A term is there only with all its words: stocks of fuel are no stock prices. */
  private float withItsTerm(float[] strengths, int at) {
    float least = strengths[at];
    Word word = words.get(at);
    for (int i = 0; word.isInTerm() && i < strengths.length; i++) {
      least = words.get(i).term() == word.term() ? Math.min(least, strengths[i]) : least;
    }
    return least;
  }
}
