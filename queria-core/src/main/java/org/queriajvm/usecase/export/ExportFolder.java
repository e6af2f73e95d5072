package org.queriajvm.usecase.export;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.queriajvm.Call;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.internal.query.AgentQueries;
import org.queriajvm.spi.AtomicMove;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.ResultWriter;
import org.queriajvm.spi.SqlEngine;
import org.queriajvm.spi.SqlRequest;
import org.queriajvm.spi.TempPath;
import org.queriajvm.spi.chart.ChartOptions;
import org.queriajvm.spi.text.FileFailures;
import org.queriajvm.spi.text.JsonText;
import org.queriajvm.usecase.query.Payload;

/**
 * The one place where an agent may write. No file in it is replaced or deleted, and a failure
 * leaves nothing. Safe across threads.
 */
public final class ExportFolder {
  private static final int MOST_HANDLES = 10_000;
  private static final long WATCH_MILLIS = 100;

  /** A new file, and what there is to say of its rows. */
  public record Written(
      ExportedFile file, SqlEngine.Exported result, Optional<String> suggestedSql) {
    /** Returns the object that a tool answers with. The file exists by now, so it never fails. */
    public Map<String, Object> payload(String uri, int maxBytes) {
      Map<String, Object> payload = new LinkedHashMap<>();
      payload.put("path", file.path());
      payload.put("uri", uri);
      payload.put("rows", result.rows());
      payload.put("bytes", file.bytes());
      payload.put("sources", Payload.sources(result.sources()));
      if (!result.notes().isEmpty()) {
        payload.put("notes", result.notes());
      }
      suggestedSql.ifPresent(sql -> payload.put("suggested_sql", sql));
      if (JsonText.utf8Length(payload) > maxBytes) {
        payload.remove("suggested_sql");
        payload.put("sources", List.of());
        payload.put(
            "notes",
            List.of(
                "The sources and notes are over the limit of "
                    + maxBytes
                    + " bytes. Run the statement for one row to see them."));
      }
      return payload;
    }
  }

  private final Path folder;
  private final ExportQuota quota;
  private final AgentQueries statements;
  private final Exports exports;
  private final Map<String, ExportedFile> byHandle = new LinkedHashMap<>();

  /** The folder is made by the first export. */
  public ExportFolder(Path folder, ExportQuota quota, AgentQueries statements, Exports exports) {
    this.folder = folder.toAbsolutePath();
    this.quota = quota;
    this.statements = statements;
    this.exports = exports;
  }

  /** Writes the whole result of an agent's statement, under that name or the next free one. */
  public Written export(String sql, String fileName, ChartOptions chart, CallContext context) {
    ExportName name = ExportName.of(fileName);
    if (chart.saysAnything() && !name.format().isChart()) {
      throw new QueriaException(
          ErrorCode.INVALID_ARGUMENT,
          "A kind, x, y, series or title is for a chart. Leave them out, or name a .png, .svg or .html file.");
    }
    SqlRequest request = statements.request(sql, context);
    try {
      Path real = Files.isDirectory(folder) ? folder.toRealPath() : create();
      TempPath.removeAbandoned(real);
      try (TempPath scratch = TempPath.in(real)) {
        Path draft = Files.createDirectory(scratch.path()).resolve("export" + name.extension());
        quota.check(real, scratch.path());
        SqlEngine.Exported result =
            withinQuota(
                real,
                scratch.path(),
                context,
                () ->
                    exports.statement(
                        request, draft, Set.of(ResultWriter.Reader.SPREADSHEET), chart, context));
        quota.check(real, scratch.path());
        context.stopIfCancelled();
        return new Written(publish(draft, name, real), result, context.suggestedSql());
      }
    } catch (IOException e) {
      throw FileFailures.cannot("write into", folder, e)
          .withNext(NextStep.Kind.CHOOSE_EXPORT_FOLDER.step());
    }
  }

  /** Finds a file that this object wrote. There is no way to list them. */
  public synchronized Optional<ExportedFile> find(String handle) {
    return Optional.ofNullable(byHandle.get(handle));
  }

  private Path create() throws IOException {
    try {
      return Files.createDirectories(folder).toRealPath();
    } catch (FileAlreadyExistsException e) {
      throw new IOException("it is not a folder", e);
    }
  }

  /** The engine writes Parquet by itself, so the size is watched from outside. */
  private SqlEngine.Exported withinQuota(
      Path real, Path scratch, CallContext context, Supplier<SqlEngine.Exported> write) {
    CompletableFuture<QueriaException> overrun = new CompletableFuture<>();
    watch(real, scratch, overrun, context.call());
    try {
      return write.get();
    } catch (QueriaException e) {
      throw overrun.getNow(e);
    } finally {
      overrun.cancel(false);
    }
  }

  private void watch(
      Path real, Path scratch, CompletableFuture<QueriaException> overrun, Call call) {
    Runnable look =
        () -> {
          if (overrun.isDone()) {
            return;
          }
          try {
            quota.check(real, scratch);
          } catch (QueriaException e) {
            if (overrun.complete(e)) {
              call.cancel();
            }
          } catch (IOException e) {
            // The check before the file gets its name reports it.
          }
          watch(real, scratch, overrun, call);
        };
    CompletableFuture.delayedExecutor(WATCH_MILLIS, TimeUnit.MILLISECONDS).execute(look);
  }

  /** Creating the name first fails on any file or link, also one that another process just made. */
  private ExportedFile publish(Path draft, ExportName name, Path real) throws IOException {
    for (int number = 1; ; number++) {
      Path target = name.in(real, number);
      if (reserve(target)) {
        try {
          AtomicMove.replace(draft, target);
        } catch (IOException e) {
          Files.deleteIfExists(target);
          throw e;
        }
        return remember(new ExportedFile(target, name.numbered(number)));
      }
    }
  }

  private static boolean reserve(Path target) throws IOException {
    // On Windows, creating a file where a folder stands fails in another way.
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      Files.createFile(target);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  private synchronized ExportedFile remember(ExportedFile file) {
    byHandle.put(file.handle(), file);
    if (byHandle.size() > MOST_HANDLES) {
      byHandle.remove(byHandle.keySet().iterator().next());
    }
    return file;
  }
}
