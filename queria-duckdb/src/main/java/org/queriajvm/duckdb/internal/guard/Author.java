package org.queriajvm.duckdb.internal.guard;

/** Who wrote a piece of SQL, which decides what it may do. */
public enum Author {
  /** May read datasets and list them. */
  AGENT,
  /** May also read local files and settings. */
  ANALYST,
  /** The author of a view or macro: may read datasets, and nothing else. */
  PUBLISHER
}
