package org.queriajvm.mcp.internal.http;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import io.modelcontextprotocol.spec.McpStreamableServerSession;
import io.modelcontextprotocol.spec.McpStreamableServerSession.McpStreamableServerSessionInit;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.mcp.internal.sdk.AgreedRevision;
import org.queriajvm.mcp.internal.sdk.Dispatcher;
import org.queriajvm.mcp.internal.sdk.RpcResponse;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import org.queriajvm.spi.text.Handles;
import reactor.core.publisher.Mono;

/**
 * A client that opened with {@code initialize}, served through the SDK's servlet for sessions. Each
 * has a servlet of its own, since one can neither count nor drop its sessions. Safe across threads.
 */
final class ClientSession {
  static final String HEADER = "Mcp-Session-Id";

  /** The SDK wants a limit for requests to the client, though none is ever made. */
  private static final Duration UNUSED_TIMEOUT = Duration.ofSeconds(1);

  private static final List<String> METHODS =
      List.of(
          "ping",
          "tools/list",
          "tools/call",
          "resources/list",
          "resources/templates/list",
          "resources/read",
          "prompts/list",
          "prompts/get");

  private final String id = Handles.next();
  private final Dispatcher dispatcher;
  private final AgreedRevision revision = new AgreedRevision();
  private final Set<OpenRequest> running = ConcurrentHashMap.newKeySet();
  private final HttpServletStreamableServerTransportProvider servlet =
      HttpServletStreamableServerTransportProvider.builder()
          .jsonMapper(ServerOffer.MAPPER)
          .contextExtractor(CheckedRequest::contextOf)
          .keepAliveInterval(null)
          .sessionSweepInterval(null)
          .build();
  private volatile long usedAt = System.nanoTime();

  ClientSession(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  String id() {
    return id;
  }

  /** Answers {@code initialize}, and tells whether that opened the session. */
  boolean open(HttpServletRequest request, OpenRequest open) throws IOException, ServletException {
    RpcResponse answer =
        (RpcResponse) requireNonNull(dispatcher.handle(open.message(), revision).blockLast());
    if (!(answer.result() instanceof InitializeResult agreed)) {
      HttpRefusal.sendJson(400, WireJson.write(answer), open.response());
      return false;
    }
    Map<String, McpRequestHandler<?>> handlers = new HashMap<>();
    METHODS.forEach(method -> handlers.put(method, (exchange, unused) -> answer(exchange)));
    McpStreamableServerSession session =
        new McpStreamableServerSession(id, null, null, UNUSED_TIMEOUT, handlers, Map.of());
    servlet.setSessionFactory(
        unused -> new McpStreamableServerSessionInit(session, Mono.just(agreed)));
    servlet.service(new CheckedRequest(request, open, Map.of()), open.response());
    return true;
  }

  void serve(HttpServletRequest request, OpenRequest open) throws IOException, ServletException {
    running.add(open);
    try {
      servlet.service(new CheckedRequest(request, open, Map.of()), open.response());
    } finally {
      ended(open);
    }
  }

  /** Answers one request of a batch, which the SDK does not take. Gives nothing if cancelled. */
  Optional<RpcResponse> answerInBatch(OpenRequest open) {
    List<RpcResponse> answers = new ArrayList<>();
    running.add(open);
    try {
      open.<RpcResponse>relay(
          dispatcher.handle(open.message(), revision).ofType(RpcResponse.class), " ", answers::add);
    } finally {
      ended(open);
    }
    return answers.stream().findFirst();
  }

  /** Stops this client's requests with the chosen ids, which then get no response. */
  void cancel(Predicate<@Nullable Object> chosen) {
    running.stream().filter(open -> chosen.test(open.message().id())).forEach(OpenRequest::cancel);
  }

  Duration idleTime() {
    return running.isEmpty() ? Duration.ofNanos(System.nanoTime() - usedAt) : Duration.ZERO;
  }

  private void ended(OpenRequest open) {
    usedAt = System.nanoTime();
    running.remove(open);
  }

  private Mono<Object> answer(McpAsyncServerExchange exchange) {
    OpenRequest open = OpenRequest.in(exchange.transportContext());
    return Mono.create(
        out -> {
          open.relay(
              dispatcher.handle(open.message(), revision),
              OpenRequest.EVENT_HEARTBEAT,
              message -> {
                if (message instanceof JSONRPCNotification notification) {
                  exchange
                      .progressNotification((ProgressNotification) notification.params())
                      .subscribe();
                } else if (((RpcResponse) message).error() instanceof JSONRPCError error) {
                  out.error(new McpError(error));
                } else {
                  out.success(((RpcResponse) message).result());
                }
              });
          out.success();
        });
  }
}
