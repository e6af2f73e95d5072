package org.queriajvm.spi;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Gives a finished file its name in one step, in place of any file that has it. */
public final class AtomicMove {
  /** Windows refuses while either file is open, as it is for a moment by a reader or a scanner. */
  private static final int TRIES = File.separatorChar == '\\' ? 100 : 1;

  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private AtomicMove() {}

  public static void replace(Path draft, Path target) throws IOException {
    for (int tried = 1; ; tried++) {
      try {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (FileSystemException e) {
        if (tried == TRIES || e instanceof NoSuchFileException) {
          throw e;
        }
        // Two processes fetched the same file, and the first is using it.
        if (tried == 1 && isSame(draft, target)) {
          Files.delete(draft);
          return;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private static boolean isSame(Path draft, Path target) {
    try {
      return Files.mismatch(draft, target) < 0;
    } catch (IOException e) {
      return false;
    }
  }
}
