package org.queriajvm.mcp.internal.http;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.server.transport.ServerHttpHeaderValidator;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.queriajvm.mcp.internal.sdk.Dispatcher;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Serves revision 2026-07-28 through the SDK's servlet for it. A client cancels by hanging up. */
final class StatelessTransport implements McpRequestManager {
  private final Dispatcher dispatcher;
  private final HttpServlet servlet;

  StatelessTransport(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    servlet =
        HttpServletMcpTransport.builder(this)
            .jsonMapper(ServerOffer.MAPPER)
            .contextExtractor(CheckedRequest::contextOf)
            .httpHeaderValidator(ServerHttpHeaderValidator.NOOP)
            .keepAliveInterval(null)
            .build();
  }

  void serve(HttpServletRequest request, OpenRequest open) throws IOException, ServletException {
    Map<?, ?> params = new HashMap<>(open.message().params());
    params.remove("arguments");
    servlet.service(new CheckedRequest(request, open, params), open.response());
  }

  @Override
  public Mono<McpTransportResponse> handle(McpTransportContext context, JSONRPCRequest unused) {
    OpenRequest open = OpenRequest.in(context);
    if (!open.message().isToolCall()) {
      open.awaitTurn();
    }
    return dispatcher
        .answerStateless(open.message())
        .map(
            response ->
                response instanceof McpTransportResponse.Streaming stream
                    ? McpTransportResponse.streaming(relayed(open, stream.messages()))
                    : response);
  }

  private static Flux<JSONRPCMessage> relayed(OpenRequest open, Flux<JSONRPCMessage> messages) {
    return Flux.create(
        out -> {
          open.<JSONRPCMessage>relay(messages, OpenRequest.EVENT_HEARTBEAT, out::next);
          out.complete();
        });
  }

  @Override
  public Mono<McpTransportResponse> handleBlocking(
      McpTransportContext context, JSONRPCRequest request) {
    return handle(context, request);
  }

  @Override
  public Mono<Void> handleNotification(McpTransportContext context, JSONRPCNotification unused) {
    return Mono.empty();
  }
}
