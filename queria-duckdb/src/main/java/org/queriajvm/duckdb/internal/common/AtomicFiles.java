package org.queriajvm.duckdb.internal.common;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.AtomicMove;
import org.queriajvm.spi.TempPath;

/** Writes files so that a reader, or a process started after a kill, sees all of one or none. */
public final class AtomicFiles {

  /** Writes a file that does not exist yet. */
  @FunctionalInterface
  public interface Writer {
    void write(Path draft) throws IOException;
  }

  private AtomicFiles() {}

  public static void write(Path file, byte[] content) throws IOException {
    write(file, draft -> Files.write(draft, content));
  }

  public static void write(Path file, Writer writer) throws IOException {
    try (TempPath draft = draftIn(requireNonNull(file.toAbsolutePath().getParent()))) {
      writer.write(draft.path());
      publish(draft.path(), file);
    }
  }

  /** Reserves a name for a draft, in a folder that is made if need be. */
  public static TempPath draftIn(Path folder) throws IOException {
    return TempPath.in(Files.createDirectories(folder));
  }

  public static void publish(Path draft, Path file) throws IOException {
    try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      written.force(false);
    }
    AtomicMove.replace(draft, file);
  }

  public static QueriaException failure(Path file, IOException cause) {
    String reason =
        cause instanceof java.nio.file.FileSystemException failure
            ? requireNonNullElse(failure.getReason(), "permission denied, or no such folder")
            : cause.getMessage();
    return new QueriaException(
            ErrorCode.IO_ERROR,
            "Cannot write to "
                + file
                + " ("
                + reason
                + "). Free some space. XDG_CACHE_HOME moves the cache.",
            cause)
        .withNext(NextStep.Kind.CLEAR_CACHE.step());
  }
}
