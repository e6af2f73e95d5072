package org.queriajvm.duckdb.internal.guard;

import java.util.List;

/**
 * A name in a statement that may belong to a dataset.
 *
 * @param path the name's parts, unquoted
 * @param byteOffset where it starts, or -1 if the parser does not say
 */
public record Reference(Kind kind, List<String> path, long byteOffset) {
  /** What the name stands for. */
  public enum Kind {
    TABLE,
    /** A table function that is not known to be harmless: it must turn out to be a macro. */
    TABLE_MACRO,
    /** A scalar function, which may be built in or a macro. */
    FUNCTION,
    /** A column with catalog, schema and table before it. */
    COLUMN,
    /** A dataset whose tables are listed. */
    CATALOG
  }

  public String last() {
    return path.get(path.size() - 1);
  }

  public String dotted() {
    return String.join(".", path);
  }
}
