package org.queriajvm.mcp.internal.protocol;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs each tool call on a thread of its own, so that a slow one holds up no other. */
final class Workers {
  static final int MOST_AT_ONCE = 128;

  private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("mcp-call"));
  private final Set<ToolCall> running = new HashSet<>();
  private final Queue<ToolCall> waiting = new ArrayDeque<>();
  private long lastEndedAt = System.nanoTime();

  synchronized void start(ToolCall call) {
    if (running.size() >= MOST_AT_ONCE) {
      waiting.add(call);
      return;
    }
    threads.execute(() -> run(call));
    running.add(call);
  }

  /** Answers the chosen calls by way of {@code answer}, then stops their work. */
  void stop(Predicate<ToolCall> chosen, Consumer<ToolCall> answer) {
    for (ToolCall call : all()) {
      if (chosen.test(call)) {
        answer.accept(call);
        threads.execute(call::stop);
      }
    }
  }

  /**
   * Waits until no awaited call is left, or until none has ended for as long as {@code patience}.
   */
  synchronized void awaitEnd(Predicate<ToolCall> awaited, Duration patience)
      throws InterruptedException {
    lastEndedAt = System.nanoTime();
    long left = patience.toNanos();
    while (all().stream().anyMatch(awaited) && left > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
      left = lastEndedAt + patience.toNanos() - System.nanoTime();
    }
  }

  private synchronized List<ToolCall> all() {
    return Stream.concat(waiting.stream(), running.stream()).toList();
  }

  private void run(ToolCall call) {
    try {
      call.run();
    } finally {
      ended(call);
    }
  }

  private synchronized void ended(ToolCall call) {
    running.remove(call);
    lastEndedAt = System.nanoTime();
    ToolCall next = waiting.poll();
    if (next != null) {
      start(next);
    }
    notifyAll();
  }
}
