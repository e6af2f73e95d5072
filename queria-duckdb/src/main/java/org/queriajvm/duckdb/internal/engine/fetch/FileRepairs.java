package org.queriajvm.duckdb.internal.engine.fetch;

import java.sql.SQLException;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.cache.download.DamageRepair;
import org.queriajvm.duckdb.internal.cache.download.Downloader;
import org.queriajvm.duckdb.internal.cache.download.RemoteFile;
import org.queriajvm.duckdb.internal.common.sql.DataFault;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.common.sql.EngineError;
import org.queriajvm.duckdb.internal.engine.workspace.EngineSession;
import org.queriajvm.duckdb.internal.lake.LakeTable;

/** Traces a statement's failure to damaged copies of its files, and has them fetched again. */
final class FileRepairs {
  private final TablesInUse tables;
  private final Supplier<Downloader> downloader;
  private final EngineClock.Action<EngineSession> sessions;
  private @Nullable DamageRepair repair;

  FileRepairs(
      TablesInUse tables,
      Supplier<Downloader> downloader,
      EngineClock.Action<EngineSession> sessions) {
    this.tables = tables;
    this.downloader = downloader;
    this.sessions = sessions;
  }

  /** Reads the whole files through. Fails if one stays damaged. */
  void verify() {
    run(
        (damage, reads) -> {
          damage.verify(tables.remoteFiles(), reads);
          return false;
        });
  }

  /** For a scan that failed. Tells whether a copy was dropped or replaced. */
  boolean after(SQLException failure) {
    List<RemoteFile> files = tables.remoteFiles();
    return DataFault.of(EngineError.of(failure), files.stream().map(file -> file.cached().path()))
        .map(
            fault ->
                files.stream()
                    .filter(
                        file -> fault.file() == null || file.cached().path().equals(fault.file()))
                    .toList())
        .map(suspects -> run((damage, reads) -> damage.ofPages(suspects, reads)))
        .orElse(false);
  }

  /** Like the above, for a table that could not be opened. */
  boolean after(QueriaException failure) {
    return failure.code() == ErrorCode.BAD_DATA
        && !Downloader.isFileChange(failure)
        && run(
            (damage, reads) ->
                damage.ofFooters(
                    tables.remoteFiles(LakeTable::dataFiles),
                    tables.remoteFiles(LakeTable::deleteFiles),
                    reads));
  }

  private boolean run(BiPredicate<DamageRepair, Predicate<String>> step) {
    if (tables.remoteTables().isEmpty()) {
      return false;
    }
    if (repair == null) {
      repair = new DamageRepair(downloader.get());
    }
    try (EngineSession session = sessions.run()) {
      return step.test(repair, select -> canRead(session, select));
    } catch (SQLException e) {
      // Without an engine nothing can be tested, and the caller's own failure stands.
      return false;
    }
  }

  private static boolean canRead(EngineSession session, String select) {
    try {
      session.sql().query(select, row -> true);
      return true;
    } catch (SQLException e) {
      // Other types, such as a lack of memory, say nothing about the file.
      return Stream.of("Invalid", "Invalid Input", "IO").noneMatch(EngineError.of(e)::is);
    }
  }
}
