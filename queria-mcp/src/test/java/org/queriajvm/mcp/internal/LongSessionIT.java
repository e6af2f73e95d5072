package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Mixed calls must leave nothing behind. {@code -Dqueria.calls=10000} makes the session longer. */
@EnabledOnOs(OS.LINUX)
class LongSessionIT extends Piped {
  private static final int CALLS = Integer.getInteger("queria.calls", 360);
  private static final int CALLS_A_ROUND = 12;
  private static final int WARM_UP_ROUNDS = 5;

  private record Usage(int threads, int openFiles, long liveHeapBytes) {}

  @Test
  @Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void threadsOpenFilesAndMemoryStayFlat() throws Exception {
    RunningServer server = start(new Launch(home, "--demo"));
    for (int i = 0; i < WARM_UP_ROUNDS; i++) {
      round(server, -i);
    }
    Usage before = usage(server);

    for (int i = 1; i * CALLS_A_ROUND <= CALLS; i++) {
      round(server, i);
    }

    // The slack is for pools and bounded caches. One thread or file lost a round is past it.
    Usage after = usage(server);
    assertThat(after.threads()).isLessThan(before.threads() + 20);
    assertThat(after.openFiles()).isLessThan(before.openFiles() + 5);
    assertThat(after.liveHeapBytes()).isLessThan(before.liveHeapBytes() + 4_000_000);
    assertThat(server.log()).isEmpty();
  }

  private static void round(RunningServer server, int n) throws IOException {
    int endless = server.sendQuery(RunningServer.ENDLESS);
    server.query("SELECT " + n + ", * FROM geo.prefectures").payload();
    server.cancel(endless);
    server.query("SHOW TABLES FROM census").payload();
    server.query("SELECT (prefecture || " + n + ")::INT FROM geo.prefectures").error();
    server.query("FROM read_text('" + n + "')").error();
    server.call("list_datasets", "{}").payload();
    server.call("search", "{\"keyword\":\"人口 " + n + "\"}").payload();
    server.call("get_dataset_info", "{\"dataset\":\"unknown" + n + "\"}").error();
    server.call("get_schema", "{\"dataset\":\"census\"}").payload();
    server.call("get_columns", "{\"dataset\":\"geo\"}").payload();
    server.call("show_doc", "{\"name\":\"recipes\"}").payload();
    server.call("submit_feedback", "{\"message\":\"" + n + "\"}").payload();
  }

  private static Usage usage(RunningServer server) throws IOException, InterruptedException {
    server.awaitIdle();
    String pid = String.valueOf(server.process().pid());
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    // Counted first, since a collection would close the files that were lost.
    int threads = Path.of("/proc", pid, "task").toFile().list().length;
    int openFiles = Path.of("/proc", pid, "fd").toFile().list().length;
    byte[] histogram =
        new ProcessBuilder(jcmd, pid, "GC.class_histogram").start().getInputStream().readAllBytes();
    String table = new String(histogram, UTF_8).strip();
    return new Usage(
        threads, openFiles, Long.parseLong(table.substring(table.lastIndexOf(' ') + 1)));
  }
}
