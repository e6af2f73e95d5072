package org.queriajvm.mcp.internal.call;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.tool.Tools;
import reactor.core.publisher.Mono;

/**
 * Runs each tool call on a thread of its own, so that a slow one holds up no other. Reactor's
 * schedulers will not do: they cancel by interrupting, which closes the cache's file channels.
 */
public final class ToolRunner {
  private static final int MOST_AT_ONCE = 128;

  /** Tells the client how far a call has come, if it asked. */
  @FunctionalInterface
  public interface Progress {
    Mono<Void> send(double done, @Nullable Double total, String message);
  }

  private final Tools tools;
  private final StatementDeadline deadline;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("mcp-call"));
  private final Set<ToolCall> running = new HashSet<>();
  private final Queue<ToolCall> waiting = new ArrayDeque<>();
  private volatile @Nullable Throwable abortedWith;

  public ToolRunner(Tools tools, StatementDeadline deadline) {
    this.tools = tools;
    this.deadline = deadline;
  }

  public Tools tools() {
    return tools;
  }

  /**
   * Returns the result of a call, which may be an {@code isError} one. Subscribing starts the work,
   * and disposing stops it.
   */
  public Mono<Map<String, @Nullable Object>> call(
      String name, @Nullable Map<?, ?> arguments, Progress progress) {
    return Mono.create(
        result -> {
          ToolCall call =
              new ToolCall(tools, name, arguments == null ? Map.of() : arguments, progress, result);
          result.onCancel(call::withdraw);
          Throwable failure = abortedWith;
          if (failure == null) {
            start(call);
          } else {
            call.abort(failure);
          }
        });
  }

  /** Answers every unfinished or later call with {@code failure}, and lets the work wind down. */
  public void abortAll(Throwable failure, Duration patience) throws InterruptedException {
    abortedWith = failure;
    unfinished().forEach(call -> call.abort(failure));
    long end = System.nanoTime() + patience.toNanos();
    synchronized (this) {
      while (!running.isEmpty() && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    }
  }

  /** Tells whether an unfinished call runs an agent's SQL, which may never end. */
  public boolean hasStatements() {
    return unfinished().stream().anyMatch(ToolCall::isStatement);
  }

  private synchronized List<ToolCall> unfinished() {
    return Stream.concat(waiting.stream(), running.stream()).toList();
  }

  private synchronized void start(ToolCall call) {
    if (running.size() >= MOST_AT_ONCE) {
      waiting.add(call);
      return;
    }
    threads.execute(() -> run(call));
    running.add(call);
  }

  private void run(ToolCall call) {
    try {
      call.run(deadline);
    } finally {
      ended(call);
    }
  }

  private synchronized void ended(ToolCall call) {
    running.remove(call);
    ToolCall next = waiting.poll();
    if (next != null) {
      start(next);
    }
    notifyAll();
  }
}
