package org.queriajvm.mcp.internal.stdio;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INTERNAL_ERROR;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.mcp.internal.sdk.RpcException;
import org.queriajvm.mcp.internal.sdk.RpcResponse;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;

/** The requests that have no response yet. */
final class PendingRequests {
  private final MessageWriter writer;
  private final Set<Pending> pending = new HashSet<>();
  private long lastEndedAt;

  PendingRequests(MessageWriter writer) {
    this.writer = writer;
  }

  /**
   * Starts a request and writes its notifications. {@code reply} is given its response, or nothing
   * if it is cancelled.
   */
  void start(Object id, Flux<Object> messages, Consumer<Optional<String>> reply) {
    Pending request = new Pending(id, reply);
    synchronized (this) {
      pending.add(request);
    }
    messages.subscribe(request);
  }

  /** Stops the requests with the chosen ids, which then get no response. */
  void cancel(Predicate<Object> chosen) {
    List<Pending> cancelled;
    synchronized (this) {
      cancelled = pending.stream().filter(request -> chosen.test(request.id)).toList();
    }
    for (Pending request : cancelled) {
      end(request, Optional.empty());
      request.dispose();
    }
  }

  /** Tells whether all have ended. Gives up once none has ended for as long as {@code patience}. */
  synchronized boolean awaitEnd(Duration patience) throws InterruptedException {
    lastEndedAt = System.nanoTime();
    long left = patience.toNanos();
    while (!pending.isEmpty() && left > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
      left = lastEndedAt + patience.toNanos() - System.nanoTime();
    }
    return pending.isEmpty();
  }

  private synchronized void end(Pending request, Optional<String> response) {
    if (pending.contains(request)) {
      request.reply.accept(response);
      pending.remove(request);
      lastEndedAt = System.nanoTime();
      notifyAll();
    }
  }

  private synchronized void notifyClient(Pending request, String notification) {
    if (pending.contains(request)) {
      writer.send(notification);
    }
  }

  private final class Pending extends BaseSubscriber<Object> {
    private final Object id;
    private final Consumer<Optional<String>> reply;

    Pending(Object id, Consumer<Optional<String>> reply) {
      this.id = id;
      this.reply = reply;
    }

    @Override
    protected void hookOnNext(Object message) {
      try {
        if (message instanceof RpcResponse) {
          end(this, Optional.of(WireJson.write(message)));
        } else {
          notifyClient(this, WireJson.write(message));
        }
      } catch (OutOfMemoryError e) {
        // Reactor would pass this one up the thread, and the client would wait for ever.
        hookOnError(e);
      }
    }

    @Override
    protected void hookOnError(Throwable failure) {
      String message =
          "The server could not write the answer (%s). Send the request again."
              .formatted(failure.getClass().getSimpleName());
      end(this, Optional.of(new RpcException(id, INTERNAL_ERROR, message).response()));
    }
  }
}
