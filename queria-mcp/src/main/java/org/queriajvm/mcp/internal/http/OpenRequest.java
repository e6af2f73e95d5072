package org.queriajvm.mcp.internal.http;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.common.McpTransportContext;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.queriajvm.mcp.internal.sdk.ClientMessage;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/**
 * A request from its admission to its answer. Everything is written from the request's own thread,
 * so a client that reads slowly holds up no thread that others share.
 */
final class OpenRequest {
  /** Only a write shows that the client has gone, so one is made this often. */
  private static final long HEARTBEAT_MILLIS = 250;

  /** An answer that takes less goes out together with its headers. */
  private static final long FIRST_HEARTBEAT_MILLIS = 50;

  /** A comment, which a reader of server-sent events skips. */
  static final String EVENT_HEARTBEAT = ":\n\n";

  private static final String ATTRIBUTE = OpenRequest.class.getName();
  private static final Object END = new Object();

  private final ClientMessage message;
  private final Admissions.Ticket ticket;
  private final HttpServletResponse response;
  private final BlockingQueue<Object> outgoing = new LinkedBlockingQueue<>();

  OpenRequest(ClientMessage message, Admissions.Ticket ticket, HttpServletResponse response) {
    this.message = message;
    this.ticket = ticket;
    this.response = response;
  }

  /** Carries the request through one of the SDK's servlets, to where {@link #in} finds it. */
  McpTransportContext asContext() {
    return McpTransportContext.create(Map.of(ATTRIBUTE, this));
  }

  static OpenRequest in(McpTransportContext context) {
    return (OpenRequest) requireNonNull(context.get(ATTRIBUTE));
  }

  ClientMessage message() {
    return message;
  }

  HttpServletResponse response() {
    return new UnflushedResponse(response);
  }

  /** Waits for the request's turn, for an answer that is no stream and so has no heartbeat. */
  void awaitTurn() {
    ticket.turn().join();
  }

  /**
   * Starts the work in its turn and hands on its messages. Returns when they have ended, the
   * request is cancelled, or the client has gone; the work is then stopped.
   */
  <T> void relay(Flux<? extends T> messages, String heartbeat, Consumer<T> send) {
    Disposable work = null;
    try {
      while (!hasTurn()) {
        if (outgoing.contains(END) || !write(heartbeat)) {
          return;
        }
      }
      work =
          messages.subscribe(
              each -> outgoing.add((Runnable) () -> send.accept(each)),
              failure -> cancel(),
              this::cancel);
      while (true) {
        Object next = outgoing.poll(nextHeartbeatMillis(), TimeUnit.MILLISECONDS);
        if (next instanceof Runnable step) {
          step.run();
        } else if (next != null) {
          return;
        }
        boolean isDue = next == null || response.isCommitted();
        if (isDue && !write(next == null ? heartbeat : "")) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      if (work != null) {
        work.dispose();
      }
    }
  }

  /** Ends the request with no answer. Any thread may call it. */
  void cancel() {
    outgoing.add(END);
  }

  private long nextHeartbeatMillis() {
    return response.isCommitted() ? HEARTBEAT_MILLIS : FIRST_HEARTBEAT_MILLIS;
  }

  /** Sends the text and all before it, and tells whether the client is still there. */
  private boolean write(String text) {
    try {
      PrintWriter writer = response.getWriter();
      writer.write(text);
      return !writer.checkError();
    } catch (IOException e) {
      return false;
    }
  }

  private boolean hasTurn() throws InterruptedException {
    try {
      ticket.turn().get(nextHeartbeatMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }
}
