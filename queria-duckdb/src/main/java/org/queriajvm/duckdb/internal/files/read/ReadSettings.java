package org.queriajvm.duckdb.internal.files.read;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to read one table: what its tabledoc file says under {@code annotations.queria}.
 *
 * @param headerRows counted from 1; empty for a file without a header; null to find the header
 * @param firstRow the first row of data; null for the one after the header
 * @param lastRow the last row of data; null for the end of the file
 * @param types DuckDB's type by column name, in place of the one that the values suggest
 * @param nullValues texts that stand for a missing value
 * @param dateFormat a {@code strptime} pattern, for dates that do not start with the year
 * @param decimalSeparator null when the file does not say
 */
public record ReadSettings(
    @Nullable String encoding,
    @Nullable String delimiter,
    @Nullable String sheet,
    @Nullable List<Integer> headerRows,
    @Nullable Integer firstRow,
    @Nullable Integer lastRow,
    Map<String, String> types,
    List<String> nullValues,
    @Nullable String dateFormat,
    @Nullable String decimalSeparator) {
  public static final ReadSettings NONE =
      new ReadSettings(null, null, null, null, null, null, Map.of(), List.of(), null, null);
}
