package org.queriajvm.duckdb.internal.engine.process;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.text.ByteSize;

/** The most memory that the engine processes may hold together. */
public record MemoryLimit(long bytes) {
  /** About what a process holds with no statement. It is counted once, however many there are. */
  static final long PROCESS_BYTES = 150_000_000;

  private static final long LEAST = 250_000_000;

  public MemoryLimit {
    if (bytes < LEAST) {
      throw new QueriaException(
          ErrorCode.INVALID_ARGUMENT, "The memory limit must be at least 250MB.");
    }
  }

  /** Returns half of the machine's memory, or of the container's. */
  public static MemoryLimit ofThisMachine() {
    long total =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return new MemoryLimit(Math.max(LEAST, total / 2));
  }

  /** DuckDB does not count all that it holds, so it is told to spill well before the limit. */
  long spillThreshold() {
    return (bytes - PROCESS_BYTES) / 3 * 2;
  }

  /** Returns how many processes may run: one for each 100 MB, from 4 to 16. */
  public int mostProcesses() {
    return (int) Math.max(4, Math.min(16, bytes / 100_000_000));
  }

  boolean isPassedBy(Collection<Long> residentBytes) {
    return residentBytes.stream().mapToLong(size -> Math.max(0, size - PROCESS_BYTES)).sum()
        > bytes - PROCESS_BYTES;
  }

  QueriaException failure() {
    return new QueriaException(
            ErrorCode.LIMIT_EXCEEDED,
            "The statement was stopped at the memory limit of "
                + ByteSize.format(bytes)
                + ". Filter or aggregate earlier, build smaller lists and strings, or check the join conditions.")
        .withNext(NextStep.Kind.RAISE_MEMORY_LIMIT.step());
  }
}
