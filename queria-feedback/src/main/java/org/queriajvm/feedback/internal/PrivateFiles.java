package org.queriajvm.feedback.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.queriajvm.spi.AtomicMove;

/** Writes files that only their owner can read, and that are never seen half written. */
final class PrivateFiles {
  private static final Pattern DRAFT_NAME = Pattern.compile("\\.queria-\\d+\\.tmp");

  private PrivateFiles() {}

  static void replace(Path file, String text) throws IOException {
    Path folder = createFolderOf(file);
    // A temp file has mode 0600 from the start.
    Path draft = Files.createTempFile(folder, ".queria-", ".tmp");
    try {
      Files.write(draft, text.getBytes(UTF_8), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      AtomicMove.replace(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Returns the drafts of writes beside {@code file}, under way or killed. */
  static List<Path> draftsBeside(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(other -> DRAFT_NAME.matcher(String.valueOf(other.getFileName())).matches())
          .toList();
    }
  }

  static Path createFolderOf(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    if (Files.isDirectory(folder)) {
      return folder;
    }
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        : Files.createDirectories(folder);
  }
}
