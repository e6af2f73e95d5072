package org.queriajvm.mcp.internal.stdio;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INTERNAL_ERROR;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.mcp.internal.call.ToolRunner;
import org.queriajvm.mcp.internal.sdk.AgreedRevision;
import org.queriajvm.mcp.internal.sdk.ClientMessage;
import org.queriajvm.mcp.internal.sdk.Dispatcher;
import org.queriajvm.mcp.internal.sdk.RpcException;
import org.queriajvm.mcp.internal.sdk.ServerOffer;

/**
 * Carries MCP over a pair of streams. The SDK's own stdio transports each serve one kind of
 * revision, take no batches, and lose pending replies at the end of input.
 */
public final class StdioServer {
  private static final Duration PATIENCE_AT_END = Duration.ofSeconds(7);
  private static final Duration PATIENCE_WITH_SLOW = Duration.ofMinutes(5);
  private static final Duration SLOW_STEP = Duration.ofMillis(100);
  private static final Duration PATIENCE_WHEN_STOPPING = Duration.ofSeconds(1);

  private final ToolRunner runner;
  private final Dispatcher dispatcher;
  private final AgreedRevision revision = new AgreedRevision();
  private final MessageReader reader;
  private final MessageWriter writer;
  private final PendingRequests pending;

  public StdioServer(ServerOffer offer, InputStream in, OutputStream out) {
    runner = offer.runner();
    dispatcher = new Dispatcher(offer);
    reader = new MessageReader(in);
    writer = new MessageWriter(out, this::cancelAll);
    pending = new PendingRequests(writer);
  }

  /**
   * Serves until the input ends, and then sends the pending answers.
   *
   * @param onContact is run once, as soon as the first message has been dealt with
   * @param onlySlow tells that the pending work will end by itself, however slow the machine is
   */
  public void serve(Runnable onContact, BooleanSupplier onlySlow)
      throws IOException, InterruptedException {
    for (boolean first = true; reader.hasNext(); first = false) {
      receive();
      if (first) {
        onContact.run();
      }
    }
    long since = System.nanoTime();
    boolean waits = true;
    while (waits) {
      // Asked first, so that a statement gets its full time once the engine has started.
      boolean wasSlow = onlySlow.getAsBoolean();
      waits =
          !pending.awaitEnd(wasSlow ? SLOW_STEP : PATIENCE_AT_END)
              && wasSlow
              && System.nanoTime() - since < PATIENCE_WITH_SLOW.toNanos();
    }
    stop();
    writer.flush(PATIENCE_AT_END);
  }

  /** Fails the calls that are still running, and gives their work a moment to wind down. */
  public void stop() throws InterruptedException {
    runner.abortAll(
        new QueriaException(
            ErrorCode.CANCELLED,
            "The server is shutting down, so the call was stopped. Keep the server's input open until the answer has come."),
        PATIENCE_WHEN_STOPPING);
  }

  private void cancelAll() {
    pending.cancel(id -> true);
  }

  private void receive() throws IOException {
    try {
      Object message = reader.next();
      if (message instanceof List<?> messages && !messages.isEmpty()) {
        BatchReply batch = new BatchReply(messages.size(), writer);
        messages.forEach(each -> dispatch(each, batch));
      } else {
        dispatch(message, response -> response.ifPresent(writer::send));
      }
    } catch (RpcException e) {
      writer.send(e.response());
    } catch (OutOfMemoryError e) {
      // A running call can fill the heap just as a message arrives.
      String message = "The server is out of memory. Send the message again.";
      writer.send(new RpcException(null, INTERNAL_ERROR, message).response());
    }
  }

  /** Gives {@code reply} exactly one response, or one empty value where none is due. */
  private void dispatch(@Nullable Object json, Consumer<Optional<String>> reply) {
    try {
      ClientMessage message = ClientMessage.of(json).orElse(null);
      if (message != null && message.id() != null) {
        pending.start(message.id(), dispatcher.handle(message, revision), reply);
        return;
      }
      if (message != null) {
        pending.cancel(message::cancels);
      }
      reply.accept(Optional.empty());
    } catch (RpcException e) {
      reply.accept(Optional.of(e.response()));
    }
  }
}
