package org.queriajvm.usecase.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import org.queriajvm.spi.AtomicMove;
import org.queriajvm.spi.TempPath;

/**
 * A file that takes its target's place only once it is whole. It is drafted in a hidden folder
 * beside the target, which also catches whatever else its writer leaves. The next export into the
 * same folder removes the draft of one that was killed.
 */
final class DraftFile implements AutoCloseable {
  private final Path target;
  private final TempPath folder;

  private DraftFile(Path target, TempPath folder) {
    this.target = target;
    this.folder = folder;
  }

  /** Follows a link, so that the link stays and the file behind it is replaced. */
  static DraftFile of(Path file) throws IOException {
    Path target = file.toAbsolutePath();
    if (Files.exists(target)) {
      target = target.toRealPath();
      if (!Files.isRegularFile(target)) {
        throw new IOException("it is not a plain file");
      }
      if (!Files.isWritable(target)) {
        throw new AccessDeniedException(file.toString());
      }
    }
    Path parent = requireNonNull(target.getParent());
    TempPath.removeAbandoned(parent);
    TempPath folder = TempPath.in(parent);
    try {
      Files.createDirectory(folder.path(), ownerOnly(parent));
    } catch (IOException e) {
      folder.close();
      throw e;
    }
    return new DraftFile(target, folder);
  }

  /** The file that the draft replaces may be one that others must not read. */
  private static FileAttribute<?>[] ownerOnly(Path folder) {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
        }
        : new FileAttribute<?>[0];
  }

  Path draft() {
    return folder.path().resolve("draft");
  }

  synchronized void commit() throws IOException {
    if (Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft(), Files.getPosixFilePermissions(target));
    }
    AtomicMove.replace(draft(), target);
  }

  /** Removes the draft. Another thread may call it, and may call it again. */
  @Override
  public synchronized void close() {
    folder.close();
  }
}
