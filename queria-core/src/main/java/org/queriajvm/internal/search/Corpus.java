package org.queriajvm.internal.search;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The datasets that one search runs on. */
record Corpus(List<DatasetIndex> datasets) {
  boolean contains(String folded) {
    for (DatasetIndex dataset : datasets) {
      if (dataset.text().first(folded) > 0) {
        return true;
      }
    }
    return false;
  }

  boolean hasWord(String folded) {
    for (DatasetIndex dataset : datasets) {
      if (dataset.text().hasWord(folded)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the words of which {@code typed} may be a typo. */
  Set<String> corrections(String typed) {
    Set<String> words = new LinkedHashSet<>();
    for (DatasetIndex dataset : datasets) {
      words.addAll(dataset.text().nearSpellings(typed));
    }
    return words;
  }
}
