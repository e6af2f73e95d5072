package org.queriajvm.duckdb.internal.files.read;

/** A column on its way to a type, with the SQL for its text. */
record Column(String name, String text, Kind kind) {
  /** What the file itself says of a column's values. */
  enum Kind {
    /** Nothing: they may be anything. */
    CELLS,
    /** They are text, so digits stay text, though dates are still recognised. */
    STRINGS,
    /** They have their final type already. */
    TYPED
  }
}
