package org.queriajvm.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only Windows makes these hard: there, an open file cannot be replaced. */
class AtomicMoveTest {
  @TempDir Path folder;

  @Test
  void aReaderMayKeepAFileWhoseBytesStayTheSame() throws Exception {
    Path target = Files.writeString(folder.resolve("target"), "same");
    Path draft = Files.writeString(folder.resolve("draft"), "same");

    try (InputStream reader = new FileInputStream(target.toFile())) {
      AtomicMove.replace(draft, target);
      assertThat(reader).hasContent("same");
    }

    assertThat(draft).doesNotExist();
  }

  @Test
  void aBriefReaderIsWaitedFor() throws Exception {
    Path target = Files.writeString(folder.resolve("target"), "old");
    Path draft = Files.writeString(folder.resolve("draft"), "new");
    FutureTask<Path> move =
        new FutureTask<>(
            () -> {
              AtomicMove.replace(draft, target);
              return target;
            });

    try (InputStream reader = new FileInputStream(target.toFile())) {
      new Thread(move).start();
      Thread.sleep(100);
      assertThat(reader).hasContent("old");
    }

    assertThat(move.get()).hasContent("new");
  }
}
