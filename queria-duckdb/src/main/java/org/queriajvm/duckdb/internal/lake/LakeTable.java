package org.queriajvm.duckdb.internal.lake;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table: its live files less their deleted rows, plus the rows kept in the catalog.
 *
 * @param inlinedRows queries that give rows kept in the catalog, with today's columns
 * @param problem why it cannot be read, if so
 */
public record LakeTable(
    String schema,
    String name,
    @Nullable String comment,
    List<Column> columns,
    List<DataFile> files,
    List<String> inlinedRows,
    long inlinedRowCount,
    @Nullable String problem)
    implements Lake.Member {

  /** Counts the live rows, unless that would take reading a delete file. */
  public @Nullable Long exactRows() {
    boolean mayOverlap =
        files.stream().anyMatch(file -> file.deletes() != null && !file.deletedRows().isEmpty());
    return mayOverlap || problem != null
        ? null
        : Long.valueOf(inlinedRowCount + files.stream().mapToLong(DataFile::leastLiveRows).sum());
  }

  public LakeTable withFiles(List<DataFile> subset) {
    return new LakeTable(
        schema, name, comment, columns, subset, inlinedRows, inlinedRowCount, problem);
  }

  /** Returns a table of as many rows as this one, all NULL, that needs no file. */
  public LakeTable withBlankRows(long rows) {
    String blanks = TableScan.nulls(columns) + " FROM range(" + rows + ")";
    return new LakeTable(schema, name, comment, columns, List.of(), List.of(blanks), rows, problem);
  }
}
