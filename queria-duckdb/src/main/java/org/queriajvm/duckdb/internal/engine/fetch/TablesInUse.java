package org.queriajvm.duckdb.internal.engine.fetch;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.queriajvm.duckdb.internal.cache.download.RemoteFile;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.lake.published.StoredDataset;
import org.queriajvm.duckdb.internal.plan.Reads;
import org.queriajvm.duckdb.internal.plan.TablePruner;
import org.queriajvm.duckdb.internal.store.StoredFile;

/**
 * The tables of one statement that may be pruned, each with the files that are left: those on a
 * host, and those of many files in a folder.
 */
final class TablesInUse {
  /** Above this, looking at each of a table's files takes longer than a plan. */
  private static final int MANY_FILES = 256;

  private final Map<Member, LakeTable> tables = new LinkedHashMap<>();
  private final Set<Member> pruned = new HashSet<>();
  private final boolean remote;
  private boolean mayBeTooFew;

  TablesInUse(Collection<Member> all, boolean remote) {
    this.remote = remote;
    for (Member table : all) {
      if (table.dataset() instanceof StoredDataset
          && table.table().files().size() > (remote ? 0 : MANY_FILES)) {
        tables.put(table, table.table());
      }
    }
  }

  /** Returns the tables that are read from a host, less the files that were left out. */
  Map<Member, LakeTable> remoteTables() {
    return remote ? tables : Map.of();
  }

  LakeTable get(Member table) {
    return tables.getOrDefault(table, table.table());
  }

  boolean hasManyFiles() {
    return tables.keySet().stream().anyMatch(table -> table.table().files().size() > MANY_FILES);
  }

  boolean arePruned() {
    return !pruned.isEmpty();
  }

  /** Tells whether a table was left out because the plan has no scan of it. Reading it fails. */
  boolean mayBeTooFew() {
    return mayBeTooFew;
  }

  void prune(Reads reads) {
    restore();
    if (reads.allowsPruning()) {
      for (Member table : List.copyOf(tables.keySet())) {
        LakeTable fewer = TablePruner.of(table.table(), reads.scansOf(table));
        if (pays(table, fewer)) {
          tables.put(table, fewer);
          pruned.add(table);
          mayBeTooFew |= reads.scansOf(table).isEmpty();
        }
      }
    }
  }

  /** A pruned table needs a workspace of its own, which must spare a download or many files. */
  private boolean pays(Member table, LakeTable fewer) {
    int files = table.table().files().size();
    int kept = fewer.files().size();
    return (files > MANY_FILES && kept <= files / 2) || (remote && kept < files && !isOpen(table));
  }

  private static boolean isOpen(Member table) {
    return onHost(table, table.table().dataFiles()).allMatch(RemoteFile::isOpen)
        && onHost(table, table.table().deleteFiles()).allMatch(RemoteFile::isWhole);
  }

  /** Gives each table all its files again. */
  void restore() {
    tables.replaceAll((table, fewer) -> table.table());
    pruned.clear();
    mayBeTooFew = false;
  }

  List<RemoteFile> remoteFiles() {
    return remoteFiles(LakeTable::storedFiles);
  }

  List<RemoteFile> remoteFiles(Function<LakeTable, Stream<StoredFile>> kind) {
    return remoteTables().entrySet().stream()
        .flatMap(entry -> onHost(entry.getKey(), kind.apply(entry.getValue())))
        .distinct()
        .toList();
  }

  private static Stream<RemoteFile> onHost(Member table, Stream<StoredFile> files) {
    return files.map(file -> table.dataset().remote(file).orElseThrow());
  }
}
