package org.queriajvm.duckdb.internal.engine.fetch;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.attach.ConvertedDataset;
import org.queriajvm.duckdb.internal.cache.Cache;
import org.queriajvm.duckdb.internal.cache.CachedFile;
import org.queriajvm.duckdb.internal.cache.download.DownloadLimit;
import org.queriajvm.duckdb.internal.cache.download.Downloader;
import org.queriajvm.duckdb.internal.cache.download.Pieces;
import org.queriajvm.duckdb.internal.cache.download.RemoteFile;
import org.queriajvm.duckdb.internal.common.sql.DataFault;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.common.sql.EngineError;
import org.queriajvm.duckdb.internal.engine.workspace.EngineSession;
import org.queriajvm.duckdb.internal.engine.workspace.FileAccess;
import org.queriajvm.duckdb.internal.engine.workspace.TableSource;
import org.queriajvm.duckdb.internal.engine.workspace.WorkspaceKind;
import org.queriajvm.duckdb.internal.engine.workspace.Workspaces;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.lake.DataFile;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.lake.TableScan;
import org.queriajvm.duckdb.internal.lake.published.Dataset;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.duckdb.internal.plan.OpenFile;
import org.queriajvm.duckdb.internal.plan.PieceSelector;
import org.queriajvm.duckdb.internal.plan.Reads;
import org.queriajvm.spi.CallContext;

/**
 * Brings what one statement reads into the cache, and keeps it there until closed. A chunk that is
 * missing fails the statement loudly, so this may guess, and widen its guess after each failure.
 */
public final class Fetcher implements AutoCloseable {
  private final @Nullable Store store;
  private final DownloadLimit downloadLimit;
  private final CallContext context;
  private final EngineClock.Action<EngineSession> sessions;
  private final TablesInUse tables;
  private final FileRepairs repairs;
  private final Map<Member, List<OpenFile>> partial = new LinkedHashMap<>();
  private final List<Runnable> releases = new ArrayList<>();
  private @Nullable PieceSelector selector;
  private @Nullable Downloader downloader;
  private boolean whole;

  /** {@code sessions} opens one that may read the datasets' files. */
  public Fetcher(
      @Nullable Store store,
      Collection<Member> members,
      DownloadLimit downloadLimit,
      CallContext context,
      EngineClock.Action<EngineSession> sessions) {
    this.store = store;
    this.downloadLimit = downloadLimit;
    this.context = context;
    this.sessions = sessions;
    tables = new TablesInUse(members, store != null && store.isRemote());
    repairs = new FileRepairs(tables, this::downloader, sessions);
    for (Member table : members) {
      if (table.dataset() instanceof ConvertedDataset files) {
        releases.add(files.hold());
      }
    }
  }

  /** Fetches all the files of the binding's tables. */
  public static Fetcher ofWholeTables(
      Store store, Binding binding, Workspaces workspaces, EngineClock clock) throws SQLException {
    Fetcher fetcher =
        new Fetcher(
            store,
            binding.tables(),
            DownloadLimit.unlimited(),
            clock.context(),
            () -> workspaces.single(WorkspaceKind.AGENT, binding, FileAccess.DATASETS_ONLY, clock));
    try {
      fetcher.fetchWhole();
      return fetcher;
    } catch (SQLException | RuntimeException e) {
      fetcher.close();
      throw e;
    }
  }

  private void fetchWhole() throws SQLException {
    try {
      fetchEverything();
    } catch (QueriaException e) {
      if (!Downloader.isFileChange(e) && !repairs(e)) {
        throw e;
      }
      fetchEverything();
    }
  }

  /** Reads the whole files through, and fetches a damaged one again. Fails if it stays damaged. */
  public void verify() {
    repairs.verify();
  }

  /** Tells whether to {@link #prune} even where nothing is to be fetched. */
  public boolean hasManyFiles() {
    return tables.hasManyFiles();
  }

  /**
   * Holds the files in use if all their footers are in the cache, and tells whether they are. The
   * statement is then worth a try without choosing pieces.
   */
  public boolean holdIfOpen() {
    List<RemoteFile> files = tables.remoteFiles();
    boolean allWhole = true;
    if (!files.isEmpty()) {
      // Held first, or another process could evict a file that was just found.
      Runnable release = hold(files);
      releases.add(release);
      Set<RemoteFile> deleteFiles = Set.copyOf(tables.remoteFiles(LakeTable::deleteFiles));
      for (RemoteFile file : files) {
        CachedFile.State state = file.state();
        if (state == CachedFile.State.ABSENT
            || (state == CachedFile.State.OPEN && deleteFiles.contains(file))) {
          releases.remove(release);
          release.run();
          return false;
        }
        allWhole &= state == CachedFile.State.WHOLE;
      }
      files.forEach(file -> Cache.markUsed(file.cached().path()));
    }
    whole = allWhole && !tables.mayBeTooFew();
    return true;
  }

  /** Tells whether fetching more could cure the failure. */
  public boolean explains(SQLException failure) {
    return !whole
        && DataFault.of(EngineError.of(failure), Stream.empty())
            .filter(DataFault::mayBeUnfetched)
            .isPresent();
  }

  /** Gets rid of the damaged copies behind a failure, and tells whether to start again. */
  public boolean repairs(SQLException failure) {
    return startOverIf(repairs.after(failure));
  }

  /** Like the above, for a table that could not be opened. */
  public boolean repairs(QueriaException failure) {
    return startOverIf(repairs.after(failure));
  }

  private boolean startOverIf(boolean repaired) {
    if (repaired) {
      tables.restore();
      selector = null;
      whole = false;
    }
    return repaired;
  }

  public boolean hasPlan() {
    return selector != null;
  }

  /** Fetches more than its plan asked for. */
  public void widen() throws SQLException {
    Optional<Map<Pieces, Set<CachedFile.Piece>>> wider = requireNonNull(selector).wider();
    if (wider.isPresent()) {
      downloader().fetch(wider.get());
    } else {
      fetchEverything();
    }
  }

  public void fetchEverything() throws SQLException {
    tables.restore();
    if (!tables.remoteTables().isEmpty()) {
      open();
      downloader()
          .complete(partial.values().stream().flatMap(List::stream).map(OpenFile::pieces).toList());
    }
    whole = true;
  }

  /** Tells whether the statement could fail for a missing chunk after it has given some rows. */
  public boolean mayFallShort() {
    return !whole
        && (selector == null
            || tables.mayBeTooFew()
            || partial.values().stream().flatMap(List::stream).anyMatch(OpenFile::lacksChunks));
  }

  /**
   * Tells whether files were left out for this statement, in which case {@link #source} must not be
   * used in a workspace that other statements share.
   */
  public boolean hasPrunedTables() {
    return tables.arePruned();
  }

  public TableSource source() {
    return (engine, table) ->
        Optional.of(TableScan.sql(engine, tables.get(table), table.dataset()::locate));
  }

  /** Leaves out the files that cannot change the result. */
  public void prune(Reads reads) {
    tables.prune(reads);
  }

  /** Fetches the likeliest pieces for a plan. */
  public void fetch(Reads reads) throws SQLException {
    if (tables.remoteTables().isEmpty()) {
      fetchEverything();
      return;
    }
    prune(reads);
    open();
    PieceSelector fresh = new PieceSelector();
    partial.forEach((table, files) -> fresh.add(reads.scansOf(table), files));
    selector = fresh;
    downloader().fetch(fresh.first());
  }

  /** Fetches the footers and delete files of the files in use, and reads those footers. */
  private void open() throws SQLException {
    holdFiles();
    List<RemoteFile> dataFiles = tables.remoteFiles(LakeTable::dataFiles);
    downloader().open(dataFiles, tables.remoteFiles(LakeTable::deleteFiles));
    partial.clear();
    if (dataFiles.stream().allMatch(RemoteFile::isWhole)) {
      return;
    }
    try (EngineSession session = sessions.run()) {
      for (Map.Entry<Member, LakeTable> entry : tables.remoteTables().entrySet()) {
        Dataset dataset = entry.getKey().dataset();
        LakeTable table = entry.getValue();
        List<DataFile> unfinished =
            table.files().stream()
                .filter(file -> !dataset.remote(file.stored()).orElseThrow().isWhole())
                .toList();
        try {
          partial.put(
              entry.getKey(), OpenFile.of(session.sql(), dataset, table.withFiles(unfinished)));
        } catch (SQLException e) {
          throw entry.getKey().unreadable(ErrorCode.BAD_DATA, session.explain(e));
        }
      }
    }
  }

  private void holdFiles() {
    List<RemoteFile> files = tables.remoteFiles();
    if (!files.isEmpty()) {
      releases.add(hold(files));
      files.forEach(file -> Cache.markUsed(file.cached().path()));
    }
  }

  private Runnable hold(List<RemoteFile> files) {
    return requireNonNull(store)
        .cache()
        .holdBriefly(files.stream().map(file -> file.cached().path()).toList());
  }

  private Downloader downloader() {
    if (downloader == null) {
      downloader = requireNonNull(store).downloader(downloadLimit, context);
    }
    return downloader;
  }

  @Override
  public void close() {
    boolean held = !releases.isEmpty();
    releases.forEach(Runnable::run);
    releases.clear();
    if (held && downloadLimit.wasUsed()) {
      requireNonNull(store).cache().makeRoom(0);
    }
  }
}
