package org.queriajvm.duckdb.internal.engine.process;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.Threads;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.common.sql.EngineHost;
import org.queriajvm.duckdb.internal.common.sql.Engines;

/**
 * Lends each call an engine process of its own, so that killing one harms no other call. A watcher
 * kills those that pass the memory limit or ignore an interrupt, and ends those that are not
 * needed. Nothing is started before the first call.
 */
public final class EnginePool implements Engines {

  /** Most statements end sooner than another process would start. */
  private static final Duration WAIT_BEFORE_GROWING = Duration.ofMillis(300);

  private static final Duration WAIT_STEP = Duration.ofMillis(50);
  private static final Duration SPARE_KEPT = Duration.ofMinutes(1);

  /** After this long without a call, a process has given back what memory it will. */
  private static final Duration SETTLED = Duration.ofSeconds(1);

  private static final long LARGEST_KEPT = MemoryLimit.PROCESS_BYTES * 2;

  private record Idle(EngineProcess process, long sinceNanos) {
    boolean isOlderThan(Duration time) {
      return System.nanoTime() - sinceNanos > time.toNanos();
    }
  }

  private final Path scratch;
  private final Set<EngineProcess> processes = new HashSet<>();

  /** The one used last comes first: it is the likeliest to have the datasets ready. */
  private final Deque<Idle> idle = new ArrayDeque<>();

  private final List<Object> line = new ArrayList<>();
  private @Nullable MemoryLimit limit;
  private int starting;
  private @Nullable QueriaException startFailure;
  private boolean watched;
  private boolean closed;

  /** {@code limit} is null for half of the machine's memory. */
  public EnginePool(Path scratch, @Nullable MemoryLimit limit) {
    this.scratch = scratch;
    this.limit = limit;
  }

  /** Calls are served in order, and only the first in line starts processes. */
  @Override
  public synchronized EngineHost borrow(EngineClock clock) {
    Object ticket = new Object();
    line.add(ticket);
    try {
      while (line.indexOf(ticket) > 0) {
        waitStep(clock);
      }
      return takeOrStart(clock);
    } finally {
      line.remove(ticket);
      notifyAll();
    }
  }

  private EngineProcess takeOrStart(EngineClock clock) {
    long since = System.nanoTime();
    startFailure = null;
    while (!closed) {
      Idle free = idle.poll();
      if (free != null && free.process().isAlive()) {
        return free.process();
      } else if (free != null) {
        discard(free.process());
      } else if (startFailure != null) {
        throw startFailure.withNext();
      } else if (processes.isEmpty()
          || (mayGrow() && System.nanoTime() - since > WAIT_BEFORE_GROWING.toNanos())) {
        startAnother();
        since = System.nanoTime();
      } else {
        since = starting == processes.size() ? System.nanoTime() : since;
        waitStep(clock);
      }
    }
    throw Engines.closed();
  }

  /** Starts overlap, since each statement that gets going slows down the next start. */
  private boolean mayGrow() {
    return starting < line.size() && processes.size() < limit().mostProcesses();
  }

  private boolean isFull() {
    return starting == 0 && processes.size() >= limit().mostProcesses();
  }

  /** Asking the system takes time that a server's start should not. */
  private synchronized MemoryLimit limit() {
    if (limit == null) {
      limit = MemoryLimit.ofThisMachine();
    }
    return limit;
  }

  /** Waiting for a start is not the statement's doing, but waiting for its turn must end. */
  private void waitStep(EngineClock clock) {
    boolean full = isFull();
    long before = System.nanoTime();
    pause(WAIT_STEP);
    clock.context().stopIfCancelled();
    if (full && !clock.spend(System.nanoTime() - before)) {
      throw new QueriaException(
          ErrorCode.UNAVAILABLE,
          "The statement waited out its time limit while "
              + processes.size()
              + " others ran. Run fewer at once, and close the rows of each.");
    }
  }

  @Override
  public void giveBack(EngineHost host) {
    EngineProcess process = (EngineProcess) host;
    process.expectNoReply();
    if (process.isAlive()) {
      makeIdle(process);
    } else {
      discard(process);
    }
  }

  private synchronized void makeIdle(EngineProcess process) {
    idle.push(new Idle(process, System.nanoTime()));
    notifyAll();
  }

  /** Replaces the last process at once, so that the next call waits less. */
  private void discard(EngineProcess process) {
    process.discard();
    synchronized (this) {
      processes.remove(process);
      if (processes.isEmpty() && !closed) {
        startAnother();
      }
      notifyAll();
    }
  }

  private synchronized void startAnother() {
    EngineProcess process;
    try {
      process = new EngineProcess(scratch, limit().spillThreshold());
    } catch (IOException | QueriaException e) {
      startFailure = cannotStart(e);
      return;
    }
    processes.add(process);
    starting++;
    Threads.named("engine-start").newThread(() -> awaitStart(process)).start();
    if (!watched) {
      watched = true;
      Threads.named("engine-watcher").newThread(this::watch).start();
    }
    notifyAll();
  }

  private void awaitStart(EngineProcess process) {
    QueriaException failure = null;
    try {
      process.awaitReady();
    } catch (SQLException | QueriaException e) {
      process.discard();
      failure = cannotStart(e);
    }
    synchronized (this) {
      starting--;
      if (failure == null) {
        makeIdle(process);
      } else {
        processes.remove(process);
        startFailure = failure;
        notifyAll();
      }
    }
  }

  private static QueriaException cannotStart(Exception cause) {
    if (cause instanceof QueriaException known && known.code() == ErrorCode.UNSUPPORTED) {
      return known;
    }
    return new QueriaException(
        ErrorCode.IO_ERROR,
        "The engine's process cannot start"
            + (cause instanceof QueriaException
                ? "; Java says why on standard error"
                : ": " + cause)
            + ". Check that the system has memory to spare and lets this program run Java.",
        cause);
  }

  private void watch() {
    MemoryLimit memory = limit();
    MemoryMeter meter = MemoryMeter.ofThisSystem();
    while (awaitUse()) {
      Threads.pause(meter.interval().toMillis());
      List<EngineProcess> all = all();
      all.forEach(EngineProcess::killIfOverdue);
      List<Idle> settled = idleLongerThan(SETTLED);
      Map<Long, Long> sizes = meter.of(all.stream().map(EngineProcess::pid).toList());
      ToLongFunction<EngineProcess> size = process -> sizes.getOrDefault(process.pid(), 0L);
      // One that was killed takes a moment to give its memory back.
      List<EngineProcess> living = all.stream().filter(EngineProcess::isAlive).toList();
      if (memory.isPassedBy(living.stream().map(size::applyAsLong).toList())) {
        List<Idle> holding =
            idleLongerThan(Duration.ZERO).stream()
                .filter(free -> size.applyAsLong(free.process()) > MemoryLimit.PROCESS_BYTES)
                .toList();
        holding.forEach(this::retire);
        if (holding.isEmpty()) {
          Collections.max(living, Comparator.comparingLong(size)).kill(memory.failure());
        }
      }
      settled.stream()
          .filter(free -> size.applyAsLong(free.process()) > LARGEST_KEPT)
          .forEach(this::retire);
      List<Idle> spare = idleLongerThan(SPARE_KEPT);
      spare.stream().skip(spare.size() == all.size() ? 1 : 0).forEach(this::retire);
    }
  }

  /** Sleeps while there is nothing to watch. Returns false once the pool is closed. */
  private synchronized boolean awaitUse() {
    if (!closed && idleLongerThan(SETTLED.multipliedBy(2)).size() == processes.size()) {
      pause(SPARE_KEPT);
    }
    return !closed;
  }

  private void retire(Idle free) {
    synchronized (this) {
      if (!idle.remove(free)) {
        return;
      }
    }
    discard(free.process());
  }

  private synchronized List<EngineProcess> all() {
    return List.copyOf(processes);
  }

  private synchronized List<Idle> idleLongerThan(Duration time) {
    return idle.stream().filter(free -> free.isOlderThan(time)).toList();
  }

  @SuppressWarnings("WaitNotInLoop") // Both callers are loops.
  private synchronized void pause(Duration time) {
    try {
      wait(time.toMillis());
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    all().forEach(EngineProcess::discard);
  }
}
