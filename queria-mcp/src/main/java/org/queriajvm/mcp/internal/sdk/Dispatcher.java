package org.queriajvm.mcp.internal.sdk;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.spi.text.Suggestions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Hands each request to the SDK's server for its revision. A client speaks one revision, so each
 * server is built when it is first needed. Safe across threads.
 */
public final class Dispatcher {
  /** The SDK refuses an id that is no string and fits no long, so it never sees such a one. */
  static final int STAND_IN_ID = 0;

  private final ServerOffer offer;
  private final Map<HandshakeServer.Part, HandshakeServer> handshake =
      new EnumMap<>(HandshakeServer.Part.class);
  private @Nullable StatelessServer stateless;

  public Dispatcher(ServerOffer offer) {
    this.offer = offer;
  }

  /**
   * Returns the request's notifications and then its {@link RpcResponse}. Subscribing starts the
   * work, and disposing stops it.
   */
  public Flux<Object> handle(ClientMessage request, AgreedRevision revision) {
    String refusal = unknownTool(request);
    if (refusal != null) {
      return Flux.just(
          new RpcResponse(request.id(), null, new JSONRPCError(INVALID_PARAMS, refusal, null)));
    }
    return request.isStateless()
        ? stateless().handle(request)
        : handshake(HandshakeServer.Part.of(request)).handle(request, revision);
  }

  /** Answers in the form that the SDK's servlet for revision 2026-07-28 takes. */
  public Mono<McpTransportResponse> answerStateless(ClientMessage request) {
    Object id = requireNonNull(request.id());
    String refusal = unknownTool(request);
    return refusal == null
        ? stateless().answer(id, request.method(), request.params())
        : Mono.just(
            McpTransportResponse.error(
                JsonRpc.JSONRPCResponse.error(
                    id, new JsonRpc.JSONRPCResponse.JSONRPCError(INVALID_PARAMS, refusal))));
  }

  private synchronized StatelessServer stateless() {
    if (stateless == null) {
      stateless = new StatelessServer(offer);
    }
    return stateless;
  }

  private synchronized HandshakeServer handshake(HandshakeServer.Part part) {
    return handshake.computeIfAbsent(part, key -> HandshakeServer.of(offer, key));
  }

  /** The SDK's own refusal names no tool that would do. */
  private @Nullable String unknownTool(ClientMessage request) {
    List<String> names = offer.runner().tools().names();
    String name = request.name();
    if (!request.isToolCall() || names.contains(name)) {
      return null;
    }
    return "Unknown tool '%.100s'.%s The tools are: %s."
        .formatted(
            name,
            Suggestions.didYouMean(Suggestions.nearest(name, names, known -> known)),
            String.join(", ", names));
  }
}
