package org.queriajvm.internal.checks;

import java.util.List;

/**
 * One way in which a statement misleads.
 *
 * @param note the cause and its size
 * @param mend the edits that surely put it right; none if that is in any doubt
 * @param changesRows the mend is to a filter or a join, and so to what the aggregates are given
 */
record Finding(String note, List<Edit> mend, boolean changesRows) {
  Finding {
    mend = mend.stream().allMatch(edit -> edit.span().editable()) ? mend : List.of();
  }

  Finding(String note, List<Edit> mend) {
    this(note, mend, true);
  }

  /** Stands for a check that could not finish, which must not look like one that passed. */
  static Finding unchecked(String question) {
    return new Finding("There was no time to check whether " + question + ".", List.of());
  }
}
