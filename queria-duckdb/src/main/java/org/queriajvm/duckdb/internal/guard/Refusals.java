package org.queriajvm.duckdb.internal.guard;

import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;

/** The guard's messages. */
public final class Refusals {
  private Refusals() {}

  /** Refuses {@code what}, which is written to start a sentence. */
  public static QueriaException of(String what, Author author) {
    String rule =
        switch (author) {
          case AGENT ->
              "This tool runs one read-only SELECT over datasets, named <dataset>.<schema>.<table>."
                  + " To read local files, the user can run `queria sql` in a terminal, or start the"
                  + " server with --attach NAME=PATH.";
          case ANALYST ->
              "`queria sql` runs one read-only SELECT, with its tables named in FROM."
                  + " To write a file, add --out.";
          case PUBLISHER -> "A dataset's views and macros may read datasets only.";
        };
    return new QueriaException(ErrorCode.REFUSED, what + " is not allowed. " + rule);
  }
}
