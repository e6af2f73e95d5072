package org.queriajvm.duckdb.internal.engine;

import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.download.Allowance;
import org.queriajvm.duckdb.internal.workspace.EngineClock;
import org.queriajvm.internal.model.Limits;
import org.queriajvm.internal.port.Work;

/** The engine time and the download that one call may use, over all its tries. */
record Budget(EngineClock clock, Allowance allowance) {
  /** {@code limits} is null for none. */
  static Budget of(@Nullable Limits limits, Work work) {
    return limits == null
        ? new Budget(new EngineClock(work, null), Allowance.unlimited())
        : new Budget(
            new EngineClock(work, limits.engineTime()), new Allowance(limits.maxDownloadBytes()));
  }

  Work work() {
    return clock.work();
  }
}
