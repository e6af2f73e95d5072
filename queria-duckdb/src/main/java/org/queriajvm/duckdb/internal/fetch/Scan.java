package org.queriajvm.duckdb.internal.fetch;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.queriajvm.duckdb.internal.lake.Column;
import org.queriajvm.duckdb.internal.lake.DataFile;

/**
 * One reading of a table by a statement.
 *
 * @param rowsWanted after how many rows it may well stop
 * @param stopsThere it takes just that many rows, from the start
 */
public record Scan(Set<Column> columns, List<Filter> filters, long rowsWanted, boolean stopsThere) {
  static final long ALL_ROWS = Long.MAX_VALUE;

  static Scan of(Collection<Column> columns) {
    return new Scan(Set.copyOf(columns), List.of(), ALL_ROWS, false);
  }

  /** Errs only toward yes. Floats are left out: their bounds say nothing of NaN. */
  boolean mayRead(DataFile file) {
    return filters.stream()
        .allMatch(
            filter ->
                filter.isOnFloats() || filter.mayMatch(file.bounds().get(filter.column().id())));
  }
}
