package org.queriajvm.duckdb.internal.attach;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.attach.read.ConvertedTable;
import org.queriajvm.spi.Advice;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.TableInfo;

/**
 * One version of a dataset made from plain files: the demo's, or the user's own.
 *
 * @param info its version changes whenever a file does
 * @param parquetFiles by table, the Parquet file whose columns are the table's, in order and with
 *     their types; a table that has a {@code problem} has none
 * @param notes what was passed over, for whoever lists the tables
 * @param tableNotes how a table was read, for whoever uses it
 */
public record FileDataset(
    DatasetInfo info,
    Map<TableInfo, Path> parquetFiles,
    @Nullable String readme,
    List<String> notes,
    Map<TableInfo, List<String>> tableNotes) {
  private static final int MOST_NOTES = 20;

  static FileDataset of(Manifest manifest, Path conversions) {
    // A record's first hashCode() costs more than all else here, so tables are ordered by name.
    Comparator<TableInfo> byName =
        Comparator.comparing(TableInfo::schema).thenComparing(TableInfo::name);
    Map<TableInfo, Path> files = new TreeMap<>(byName);
    Map<TableInfo, List<String>> notes = new TreeMap<>(byName);
    for (ConvertedTable table : manifest.tables()) {
      if (table.parquet() != null) {
        files.put(table.table(), conversions.resolve(table.parquet()));
      }
      notes.put(table.table(), table.notes());
    }
    DatasetInfo info = manifest.info();
    List<TableInfo> tables = manifest.tables().stream().map(ConvertedTable::table).toList();
    return new FileDataset(
        new DatasetInfo(
            info.name(),
            info.version(),
            info.updatedAt(),
            info.description(),
            info.provenance(),
            tables),
        Collections.unmodifiableMap(files),
        manifest.readme(),
        manifest.notes(),
        Collections.unmodifiableMap(notes));
  }

  /** Returns what must be held in the cache while its tables are read. */
  public List<Path> folders() {
    return parquetFiles.values().stream().map(Path::getParent).distinct().toList();
  }

  /** Returns the notes on these tables, then the dataset's own, as many as are worth reading. */
  public List<String> notesWith(List<TableInfo> tables, Advice advice) {
    List<String> all =
        Stream.concat(
                tables.stream().flatMap(table -> notesOn(table.schema(), table.name()).stream()),
                notes.stream())
            .distinct()
            .map(advice::aboutFile)
            .toList();
    return all.size() <= MOST_NOTES
        ? all
        : Stream.concat(
                all.stream().limit(MOST_NOTES),
                Stream.of(
                    (all.size() - MOST_NOTES)
                        + " more notes are left out. Ask for the columns of one table to see its own."))
            .toList();
  }

  public List<String> notesOn(String schema, String table) {
    for (Map.Entry<TableInfo, List<String>> noted : tableNotes.entrySet()) {
      if (noted.getKey().schema().equals(schema) && noted.getKey().name().equals(table)) {
        return noted.getValue();
      }
    }
    return List.of();
  }
}
