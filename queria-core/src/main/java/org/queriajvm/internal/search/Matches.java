package org.queriajvm.internal.search;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** How well each entry of one dataset matches each word of a query. */
final class Matches {
  private static final int PARTS = Field.Part.values().length;

  /** What evidence counts for when there is better evidence of the same word. */
  private static final float FURTHER_EVIDENCE = 0.25f;

  // Inside a compound a word means something narrower (昼間人口), or something else (人口集中地区).
  private static final float AFTER_A_MODIFIER = 0.8f;
  private static final float AS_A_MODIFIER = 0.8f;

  private static final int LONGEST_TERM = 8;

  private final DatasetIndex index;
  private final int words;

  /** For each entry that matched, the best match of each word in each part of its description. */
  private final float[] @Nullable [] best;

  private final BitSet literal = new BitSet();
  private boolean any;

  Matches(DatasetIndex index, Query query) {
    this.index = index;
    this.words = query.words().size();
    this.best = new float[index.entries()][];
    for (Probe probe : query.probes()) {
      find(probe);
    }
  }

  /** Adds up three pieces of evidence, of which the best counts in full. */
  static float combine(float a, float b, float c) {
    float most = Math.max(a, Math.max(b, c));
    return most + FURTHER_EVIDENCE * (a + b + c - most);
  }

  DatasetIndex index() {
    return index;
  }

  boolean any() {
    return any;
  }

  boolean matched(int entry) {
    return best[entry] != null;
  }

  /** Tells whether an entry contains the whole keyword. */
  boolean isLiteral(int entry) {
    return literal.get(entry);
  }

  /** Returns about 1 for a word in a title, and 0 for no match. */
  float strength(int entry, int word) {
    float[] parts = best[entry];
    int at = word * PARTS;
    return parts == null ? 0 : combine(parts[at], parts[at + 1], parts[at + 2]);
  }

  float headingStrength(int entry, int word) {
    float[] parts = best[entry];
    return parts == null ? 0 : parts[word * PARTS + slot(Field.Part.HEADING)];
  }

  private void find(Probe probe) {
    TextIndex text = index.text();
    String needle = probe.text();
    for (int place = text.first(needle); place > 0; place = text.next(needle, place)) {
      float quality = probe.quality(text.isBreak(place), text.isBreak(place + needle.length()));
      if (quality > 0) {
        quality *= text.isInCompound(place) ? AFTER_A_MODIFIER : 1;
        quality *= text.isInCompound(place + needle.length()) ? AS_A_MODIFIER : 1;
        int number = text.textAt(place);
        Field field = index.fieldOf(number);
        if (field.part() == Field.Part.HEADING && opensAnotherTerm(place, needle)) {
          // A table on the longer term is still near the subject, but a mere column is not.
          quality =
              index.isColumn(index.entryOf(number))
                  ? probe.quality(false, false)
                  : quality * AS_A_MODIFIER;
        }
        float strength =
            probe.weight() * quality * field.weigh(needle.length(), text.length(number));
        if (strength > 0) {
          add(probe, index.entryOf(number), field.part(), strength);
        }
      }
    }
  }

  /** 株価収益率 is not 株価, and 人口集中地区 is not 人口. */
  private boolean opensAnotherTerm(int place, String needle) {
    TextIndex text = index.text();
    int end = place + needle.length();
    if (!text.isInCompound(end) || Glossary.bundled().role(needle) != Role.SUBJECT) {
      return false;
    }
    while (end - place < LONGEST_TERM && Script.of(text.all().charAt(end)) == Script.KANJI) {
      if (Glossary.bundled().role(text.all().substring(place, ++end)) == Role.SUBJECT) {
        return true;
      }
    }
    return false;
  }

  private void add(Probe probe, int entry, Field.Part part, float strength) {
    float[] parts = best[entry];
    if (parts == null) {
      parts = new float[words * PARTS];
      best[entry] = parts;
      any = true;
    }
    for (int word = probe.from(); word < probe.to(); word++) {
      int at = word * PARTS + slot(part);
      parts[at] = Math.max(parts[at], strength);
    }
    if (probe.fit() == Probe.Fit.LITERAL) {
      literal.set(entry);
    }
  }

  private static int slot(Field.Part part) {
    return part == Field.Part.HEADING ? 0 : part == Field.Part.LABELS ? 1 : 2;
  }
}
