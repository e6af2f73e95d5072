package org.queriajvm.internal.search;

import java.util.ArrayList;
import java.util.List;

/** What each word of a query counts for: more by its role, and the fewer tables have it. */
final class WordWeights {
  /** From this strength on, a word counts as fully present. */
  private static final float CLEAR_MATCH = 0.45f;

  /** The least share of a query's essential words that an answer has. */
  private static final float ENOUGH = 0.3f;

  private final List<Word> words;
  private final float[] weights;
  private final boolean[] essential;
  private final List<String> missing = new ArrayList<>();
  private int missingSubjects;

  /**
   * @param spread for each word, its strengths (1 at most) summed over all that was searched
   */
  WordWeights(List<Word> words, float[] spread, int tables) {
    this.words = words;
    weights = new float[words.size()];
    essential = new boolean[words.size()];
    boolean anyEssential = false;
    float sum = 0;
    for (int i = 0; i < weights.length; i++) {
      Role role = words.get(i).role();
      anyEssential |= role.isEssential();
      weights[i] = role.weight() * (float) (1 + Math.log(1 + tables / (spread[i] + 2)));
      sum += weights[i];
      if (spread[i] == 0 && role.isEssential()) {
        missing.add(words.get(i).typed());
        missingSubjects += role.isSubject() ? 1 : 0;
      }
    }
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
    return average(strengths) * (0.4f + 0.6f * coverage * coverage);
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
      hasSubject |= role.isSubject() && strengths[i] > (role == Role.UNLISTED ? CLEAR_MATCH : 0);
      present += essential[i] && strengths[i] > 0 ? 1 : 0;
    }
    return (missingSubjects == 0 || (hasSubject && present >= missingSubjects))
        && coverage(strengths) >= ENOUGH;
  }

  boolean hasEssentialWord(float[] strengths) {
    return coverage(strengths) > 0;
  }

  private float coverage(float[] strengths) {
    float present = 0;
    float all = 0;
    for (int i = 0; i < weights.length; i++) {
      if (essential[i]) {
        present += weights[i] * Math.min(1, strengths[i] / CLEAR_MATCH);
        all += weights[i];
      }
    }
    return present / all;
  }
}
