package org.queriajvm.mcp.internal.sdk;

import static java.util.Objects.requireNonNull;
import static org.queriajvm.mcp.internal.json.WireJson.fieldsOf;
import static org.queriajvm.mcp.internal.sdk.ServerOffer.MAPPER;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncPromptSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncResourceTemplateSpecification;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.call.ToolRunner;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;

/**
 * The SDK's server for the revisions that open with {@code initialize}. Each request gets a session
 * of its own, so that it needs no handshake before it and can be cancelled alone.
 */
final class HandshakeServer implements McpServerTransportProvider {
  private static final ServerCapabilities CAPABILITIES =
      ServerCapabilities.builder().tools(false).resources(false, false).prompts(false).build();

  /**
   * The requests that one server answers. The SDK wants all its definitions up front, and the
   * resources take a reading of the manual.
   */
  enum Part {
    TOOLS,
    RESOURCES,
    PROMPTS,
    PROTOCOL;

    static Part of(ClientMessage request) {
      return switch (request.method().split("/", -1)[0]) {
        case "tools" -> TOOLS;
        case "resources" -> RESOURCES;
        case "prompts" -> PROMPTS;
        default -> PROTOCOL;
      };
    }
  }

  private McpServerSession.@Nullable Factory sessions;

  private HandshakeServer() {}

  static HandshakeServer of(ServerOffer offer, Part part) {
    HandshakeServer server = new HandshakeServer();
    McpServer.AsyncSpecification<?> specification = McpServer.async(server);
    switch (part) {
      case TOOLS -> addTools(specification, offer);
      case RESOURCES -> addResources(specification, offer);
      case PROMPTS -> addPrompts(specification, offer);
      case PROTOCOL -> {}
    }
    specification
        .serverInfo(offer.serverInfo(McpSchema.Implementation.class))
        .instructions(offer.instructions())
        .capabilities(CAPABILITIES)
        .jsonMapper(MAPPER)
        .jsonSchemaValidator(ServerOffer.NO_VALIDATION)
        .validateToolInputs(false)
        .build();
    return server;
  }

  private static void addTools(McpServer.AsyncSpecification<?> server, ServerOffer offer) {
    for (McpSchema.Tool tool : offer.tools(McpSchema.Tool.class)) {
      server.toolCall(tool, (exchange, request) -> call(offer.runner(), exchange, request));
    }
  }

  private static void addResources(McpServer.AsyncSpecification<?> server, ServerOffer offer) {
    BiFunction<
            McpAsyncServerExchange,
            McpSchema.ReadResourceRequest,
            Mono<McpSchema.ReadResourceResult>>
        read =
            (exchange, request) ->
                worded(offer, offer.read(request.uri(), McpSchema.ReadResourceResult.class));
    for (McpSchema.Resource resource : offer.resources(McpSchema.Resource.class)) {
      server.resources(new AsyncResourceSpecification(resource, read));
    }
    server.resourceTemplates(
        new AsyncResourceTemplateSpecification(
            offer.exportTemplate(McpSchema.ResourceTemplate.class), read));
  }

  private static void addPrompts(McpServer.AsyncSpecification<?> server, ServerOffer offer) {
    for (McpSchema.Prompt prompt : offer.prompts(McpSchema.Prompt.class)) {
      server.prompts(
          new AsyncPromptSpecification(
              prompt,
              (exchange, request) ->
                  worded(
                      offer,
                      offer.prompt(
                          request.name(), request.arguments(), McpSchema.GetPromptResult.class))));
    }
  }

  private static <T> Mono<T> worded(ServerOffer offer, Mono<T> result) {
    return result.onErrorMap(
        failure ->
            McpError.builder(ServerOffer.codeOf(failure, McpSchema.ErrorCodes.RESOURCE_NOT_FOUND))
                .message(offer.runner().tools().describe(failure))
                .build());
  }

  private static Mono<CallToolResult> call(
      ToolRunner runner, McpAsyncServerExchange exchange, CallToolRequest request) {
    Object token = ClientMessage.asId(fieldsOf(request.meta()).get("progressToken"));
    ToolRunner.Progress progress =
        (done, total, message) ->
            token == null
                ? Mono.empty()
                : exchange.progressNotification(
                    new ProgressNotification(token, done, total, message, null));
    return runner
        .call(request.name(), request.arguments(), progress)
        .map(result -> MAPPER.convertValue(result, CallToolResult.class));
  }

  Flux<Object> handle(ClientMessage request, AgreedRevision agreed) {
    JSONRPCRequest message =
        new JSONRPCRequest(request.method(), Dispatcher.STAND_IN_ID, request.params());
    return Flux.create(
        out -> {
          McpServerSession session =
              requireNonNull(sessions).create(new Transport(request, out, agreed));
          out.onCancel(
              session
                  .handle(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED, null))
                  .then(session.handle(message))
                  .subscribe(null, out::error, out::complete));
        });
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    sessions = factory;
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return Mono.empty();
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  /** Carries what the SDK sends for one request. */
  private record Transport(ClientMessage request, FluxSink<Object> out, AgreedRevision revision)
      implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.fromRunnable(
          () ->
              out.next(
                  message instanceof JSONRPCResponse response
                      ? new RpcResponse(request.id(), asAgreed(response.result()), response.error())
                      : message));
    }

    private @Nullable Object asAgreed(@Nullable Object result) {
      if (result instanceof InitializeResult agreed) {
        revision.set(agreed.protocolVersion());
      }
      // An older client refuses a whole result that has a kind of content it does not know.
      if (result instanceof CallToolResult called && !revision.hasResourceLinks()) {
        return new CallToolResult(
            called.content().stream()
                .filter(block -> !(block instanceof McpSchema.ResourceLink))
                .toList(),
            called.isError(),
            called.structuredContent(),
            called.meta());
      }
      return withoutLogging(result);
    }

    /** The SDK always announces logging, and this server sends no log messages. */
    private static @Nullable Object withoutLogging(@Nullable Object result) {
      return result instanceof InitializeResult agreed
          ? new InitializeResult(
              agreed.protocolVersion(),
              CAPABILITIES,
              agreed.serverInfo(),
              agreed.instructions(),
              null)
          : result;
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      try {
        return MAPPER.convertValue(data, type);
      } catch (IllegalArgumentException e) {
        // The SDK would answer with an internal error and the exception's text.
        throw McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS)
            .message("The params of " + request.method() + " are malformed.")
            .build();
      }
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
