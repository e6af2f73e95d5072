package org.queriajvm.internal.search;

import org.queriajvm.internal.search.DatasetIndex.IndexedTable;

/** What speaks for one table, word by word: its own description, its columns' and its dataset's. */
final class TableEvidence {
  static final float COLUMN_SHARE = 0.6f;
  private static final float DATASET_HEADING_SHARE = 0.5f;
  private static final float DATASET_SHARE = 0.2f;

  private final Matches matches;
  private final IndexedTable table;
  private final float[] own;
  private final float[] direct;
  private final float[] overall;
  private boolean literal;

  TableEvidence(Matches matches, IndexedTable table, int words) {
    this.matches = matches;
    this.table = table;
    own = strengths(matches, table.entry(), words);
    literal = matches.isLiteral(table.entry());
    float[] columns = new float[words];
    for (int column = 0; column < table.info().columns().size(); column++) {
      int entry = table.columnEntry(column);
      if (matches.matched(entry)) {
        literal |= matches.isLiteral(entry);
        for (int word = 0; word < words; word++) {
          columns[word] = Math.max(columns[word], COLUMN_SHARE * matches.strength(entry, word));
        }
      }
    }
    direct = new float[words];
    overall = new float[words];
    for (int word = 0; word < words; word++) {
      float heading =
          DATASET_HEADING_SHARE * matches.headingStrength(DatasetIndex.DATASET_ENTRY, word);
      float dataset = DATASET_SHARE * matches.strength(DatasetIndex.DATASET_ENTRY, word);
      direct[word] = Math.max(heading, Math.max(own[word], columns[word]));
      overall[word] = Matches.combine(own[word], columns[word], Math.max(heading, dataset));
    }
  }

  static float[] strengths(Matches matches, int entry, int words) {
    float[] strengths = new float[words];
    for (int word = 0; word < words; word++) {
      strengths[word] = matches.strength(entry, word);
    }
    return strengths;
  }

  Matches matches() {
    return matches;
  }

  IndexedTable table() {
    return table;
  }

  /** The table's own name, title, tags and description. */
  float[] own() {
    return own;
  }

  /** All but its dataset's tags and description, which may be about other tables. */
  float[] direct() {
    return direct;
  }

  float[] overall() {
    return overall;
  }

  /** Tells whether the table or one of its columns contains the whole keyword. */
  boolean isLiteral() {
    return literal;
  }
}
