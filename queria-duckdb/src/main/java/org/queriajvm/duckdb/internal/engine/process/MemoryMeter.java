package org.queriajvm.duckdb.internal.engine.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ways to learn how much memory other processes hold, which the JDK does not tell. */
enum MemoryMeter {
  /** Linux. */
  PROC(Duration.ofMillis(20)),
  WINDOWS(Duration.ofMillis(20)),
  MACOS(Duration.ofMillis(20)),
  /** For a Unix that does not let Java load the library behind {@link SystemCalls}. */
  PS(Duration.ofMillis(100)),
  /** The same for Windows. */
  TASKLIST(Duration.ofMillis(250));

  private static final long LONGEST_LISTING_SECONDS = 10;

  private static final Pattern PROC_LINE = Pattern.compile("Vm(?:RSS|Swap):\\s*(\\d+) kB");
  private static final Pattern PS_LINE = Pattern.compile("(?m)^\\s*(\\d+)\\s+(\\d+)\\s*$");

  /** The last field is in KB, with the separators and the unit of the user's language. */
  private static final Pattern TASKLIST_LINE =
      Pattern.compile("(?m)^\"[^\"]*\",\"(\\d+)\",.*,\"(\\d[^\"]*)\"\\s*$");

  private final Duration interval;

  MemoryMeter(Duration interval) {
    this.interval = interval;
  }

  static MemoryMeter ofThisSystem() {
    String system = System.getProperty("os.name");
    if (system.startsWith("Windows")) {
      return WINDOWS.works() ? WINDOWS : TASKLIST;
    }
    MemoryMeter direct = system.startsWith("Mac") ? MACOS : PROC;
    return direct.works() ? direct : PS;
  }

  private boolean works() {
    try {
      return !of(List.of(ProcessHandle.current().pid())).isEmpty();
    } catch (LinkageError e) {
      return false;
    }
  }

  /** Returns how often it is cheap to ask. */
  Duration interval() {
    return interval;
  }

  /** Returns bytes by process id. A process that has ended, or cannot be measured, is left out. */
  Map<Long, Long> of(Collection<Long> pids) {
    return switch (this) {
      case PROC -> each(pids, MemoryMeter::fromProc);
      case WINDOWS -> each(pids, SystemCalls::committedOnWindows);
      case MACOS -> each(pids, SystemCalls::footprintOnMac);
      case PS -> parse(outputOf("/bin/ps", "-o", "pid=", "-o", "rss=", "-p", commaSeparated(pids)));
      // Filters are joined by AND, so one for each process would match none.
      case TASKLIST ->
          parse(
              outputOf(
                  Path.of(
                          requireNonNullElse(System.getenv("SystemRoot"), "C:\\Windows"),
                          "System32",
                          "tasklist.exe")
                      .toString(),
                  "/FI",
                  "IMAGENAME eq java.exe",
                  "/FO",
                  "CSV",
                  "/NH"));
    };
  }

  Map<Long, Long> parse(String listing) {
    Map<Long, Long> sizes = new HashMap<>();
    Matcher line = (this == TASKLIST ? TASKLIST_LINE : PS_LINE).matcher(listing);
    while (line.find()) {
      sizes.put(Long.parseLong(line.group(1)), bytes(line.group(2)));
    }
    return sizes;
  }

  private static Map<Long, Long> each(Collection<Long> pids, LongUnaryOperator measure) {
    Map<Long, Long> sizes = new HashMap<>();
    pids.forEach(pid -> sizes.put(pid, measure.applyAsLong(pid)));
    sizes.values().removeIf(size -> size == 0);
    return sizes;
  }

  private static long fromProc(long pid) {
    try (InputStream status = new FileInputStream("/proc/" + pid + "/status")) {
      return PROC_LINE
          .matcher(new String(status.readAllBytes(), ISO_8859_1))
          .results()
          .mapToLong(line -> bytes(line.group(1)))
          .sum();
    } catch (IOException e) {
      return 0; // It has just ended.
    }
  }

  private static long bytes(String kilobytes) {
    return Long.parseLong(kilobytes.replaceAll("\\D", "")) * 1024;
  }

  private static String commaSeparated(Collection<Long> pids) {
    return pids.stream().map(String::valueOf).collect(joining(","));
  }

  private static String outputOf(String... command) {
    try {
      Process lister =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      lister.getOutputStream().close();
      // The thread that waits here also kills the processes that are overdue.
      CompletableFuture.delayedExecutor(LONGEST_LISTING_SECONDS, TimeUnit.SECONDS, Runnable::run)
          .execute(lister::destroyForcibly);
      try (InputStream output = lister.getInputStream()) {
        return new String(output.readAllBytes(), ISO_8859_1);
      }
    } catch (IOException e) {
      // DuckDB's own limit still holds for all but single huge values.
      return "";
    }
  }
}
