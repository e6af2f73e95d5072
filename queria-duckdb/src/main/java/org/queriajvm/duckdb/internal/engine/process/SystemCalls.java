package org.queriajvm.duckdb.internal.engine.process;

import com.sun.jna.Function;
import com.sun.jna.Pointer;

/**
 * Asks Windows and macOS how much memory a process holds. Each call returns 0 if it cannot tell.
 * Unlike the resident size, these figures do not shrink when the system pages out or compresses the
 * memory, which is just when the limit is needed.
 */
final class SystemCalls {
  private static final int PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;

  /** {@code PROCESS_MEMORY_COUNTERS} and its {@code PagefileUsage}, in words of 8 bytes. */
  private static final int COUNTERS_WORDS = 9;

  private static final int PAGEFILE_USAGE = 7;

  /** {@code rusage_info_v0} and its {@code ri_phys_footprint}, in words of 8 bytes. */
  private static final int RUSAGE_WORDS = 12;

  private static final int PHYS_FOOTPRINT = 9;
  private static final int RUSAGE_INFO_V0 = 0;

  private SystemCalls() {}

  /** Returns the commit size, as Task Manager calls it. */
  static long committedOnWindows(long pid) {
    Pointer process =
        kernel32("OpenProcess")
            .invokePointer(new Object[] {PROCESS_QUERY_LIMITED_INFORMATION, 0, (int) pid});
    if (process == null) {
      return 0;
    }
    long[] counters = new long[COUNTERS_WORDS];
    int succeeded =
        kernel32("K32GetProcessMemoryInfo")
            .invokeInt(new Object[] {process, counters, COUNTERS_WORDS * Long.BYTES});
    kernel32("CloseHandle").invokeInt(new Object[] {process});
    return succeeded == 0 ? 0 : counters[PAGEFILE_USAGE];
  }

  /** Returns what Activity Monitor shows as Memory. */
  static long footprintOnMac(long pid) {
    long[] usage = new long[RUSAGE_WORDS];
    int status =
        Function.getFunction("System", "proc_pid_rusage")
            .invokeInt(new Object[] {(int) pid, RUSAGE_INFO_V0, usage});
    return status == 0 ? usage[PHYS_FOOTPRINT] : 0;
  }

  private static Function kernel32(String name) {
    return Function.getFunction("kernel32", name);
  }
}
