package org.queriajvm.mcp.internal.call;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.Call;
import org.queriajvm.mcp.internal.tool.Tools;
import org.queriajvm.spi.text.ByteSize;
import reactor.core.publisher.MonoSink;

/** One {@code tools/call}. It is answered at most once, and nothing of it follows the answer. */
final class ToolCall implements Call.ProgressListener {
  private static final long PROGRESS_GAP_NANOS = Duration.ofMillis(100).toNanos();

  private final Tools tools;
  private final String name;
  private final Map<?, ?> arguments;
  private final ToolRunner.Progress progress;
  private final MonoSink<Map<String, @Nullable Object>> result;
  private final Call call = new Call(this);
  private volatile boolean settled;
  private long downloadedBytes;
  private long plannedBytes;
  private long reported;
  private long reportedAt = System.nanoTime() - PROGRESS_GAP_NANOS;

  ToolCall(
      Tools tools,
      String name,
      Map<?, ?> arguments,
      ToolRunner.Progress progress,
      MonoSink<Map<String, @Nullable Object>> result) {
    this.tools = tools;
    this.name = name;
    this.arguments = arguments;
    this.progress = progress;
    this.result = result;
  }

  boolean isStatement() {
    return tools.hasTimeLimit(name);
  }

  void run(StatementDeadline deadline) {
    Runnable endDeadline = isStatement() ? deadline.start(() -> expire(deadline)) : () -> {};
    try {
      if (!settled) {
        answer(tools.call(name, arguments, call));
      }
    } catch (Throwable failure) {
      // Native code throws what it never declared. And after an Error, the call's memory and stack
      // are free again by now, so others can go on.
      fail(failure);
    } finally {
      endDeadline.run();
    }
  }

  /** Answers with the failure, whatever the work is doing, and stops the work. */
  void abort(Throwable failure) {
    fail(failure);
    stop();
  }

  /** Stops the work of a call whose answer nobody wants any more. */
  void withdraw() {
    if (!settled) {
      settled = true;
      stop();
    }
  }

  /** Stopping the engine or a download may block for a moment, so it gets a thread of its own. */
  private void stop() {
    DaemonThreads.named("mcp-stop").newThread(call::cancel).start();
  }

  private synchronized void expire(StatementDeadline deadline) {
    abort(deadline.failure(downloadedBytes, plannedBytes));
  }

  private synchronized void fail(Throwable failure) {
    if (!settled) {
      answer(tools.failure(failure));
    }
  }

  private synchronized void answer(Map<String, @Nullable Object> answer) {
    if (!settled) {
      settled = true;
      result.success(answer);
    }
  }

  @Override
  public synchronized void downloaded(long bytes, long totalBytes) {
    downloadedBytes = bytes;
    plannedBytes = totalBytes;
    if (bytes > reported && isReportDue()) {
      String size = ByteSize.format(bytes) + " of " + ByteSize.format(totalBytes);
      report(bytes, (double) totalBytes, "Downloaded " + size);
    }
  }

  /** The protocol wants a figure that rises, so a wait adds one to the last. */
  @Override
  public synchronized void waiting(String host, Duration left) {
    if (isReportDue()) {
      long seconds = left.plusMillis(999).toSeconds();
      report(reported + 1, null, host + " limits requests. Waiting " + seconds + " s");
    }
  }

  private boolean isReportDue() {
    return !settled && System.nanoTime() - reportedAt >= PROGRESS_GAP_NANOS;
  }

  private void report(long done, @Nullable Double total, String message) {
    reported = done;
    reportedAt = System.nanoTime();
    progress.send((double) done, total, message).subscribe();
  }
}
