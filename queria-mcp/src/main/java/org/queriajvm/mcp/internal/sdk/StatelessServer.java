package org.queriajvm.mcp.internal.sdk;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static org.queriajvm.mcp.internal.sdk.ServerOffer.MAPPER;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolRequest;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPrompt;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResource;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.PromptsFeature;
import io.modelcontextprotocol.modern.server.feature.PromptsPage;
import io.modelcontextprotocol.modern.server.feature.ResourceTemplatesPage;
import io.modelcontextprotocol.modern.server.feature.ResourcesFeature;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.queriajvm.mcp.internal.call.ToolRunner;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The SDK's server for revision 2026-07-28, in which each request stands alone. */
final class StatelessServer {
  private static final String REVISION = "2026-07-28";
  private static final long CACHE_MILLIS = Duration.ofHours(1).toMillis();
  private static final long RESOURCE_CACHE_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final McpTransportContext NO_HEADERS =
      McpTransportContext.create(Map.of(McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED));

  private final McpServer server;

  StatelessServer(ServerOffer offer) {
    server = build(offer);
  }

  private static McpServer build(ServerOffer offer) {
    ToolRepository tools = new ToolRepository(offer.tools(McpSchema.Tool.class), offer.runner());
    return McpServer.builder()
        .serverInfo(offer.serverInfo(McpSchema.Implementation.class))
        .instructions(offer.instructions())
        .supportedVersions(Stream.concat(Stream.of(REVISION), AgreedRevision.ALL.stream()).toList())
        .discoverCache(CACHE_MILLIS, CacheScope.PRIVATE)
        .jsonMapper(MAPPER)
        .feature(
            ToolsFeature.ofAsync(
                tools, MAPPER, ServerOffer.NO_VALIDATION, CACHE_MILLIS, CacheScope.PRIVATE))
        .feature(
            ResourcesFeature.ofAsync(
                new ResourceRepository(offer), MAPPER, RESOURCE_CACHE_MILLIS, CacheScope.PRIVATE))
        .feature(
            PromptsFeature.ofAsync(
                new PromptRepository(offer), MAPPER, CACHE_MILLIS, CacheScope.PRIVATE))
        .build();
  }

  Mono<McpTransportResponse> answer(Object id, String method, Map<?, ?> params) {
    return server.handle(NO_HEADERS, new JSONRPCRequest(method, id, params));
  }

  Flux<Object> handle(ClientMessage request) {
    return answer(Dispatcher.STAND_IN_ID, request.method(), withDefaults(request))
        .flatMapMany(StatelessServer::messages)
        .map(
            message ->
                message instanceof JSONRPCResponse response
                    ? new RpcResponse(request.id(), response.result(), response.error())
                    : message);
  }

  /** No tool needs a client's capabilities, and a client may ask which revisions there are. */
  private static Map<Object, Object> withDefaults(ClientMessage request) {
    Map<Object, Object> meta = new HashMap<>(request.meta());
    meta.putIfAbsent(MetaKeys.PROTOCOL_VERSION, REVISION);
    meta.putIfAbsent(MetaKeys.CLIENT_CAPABILITIES, Map.of());
    Map<Object, Object> params = new HashMap<>(request.params());
    params.put("_meta", meta);
    return params;
  }

  private static Flux<?> messages(McpTransportResponse response) {
    if (response instanceof McpTransportResponse.Streaming streaming) {
      return streaming.messages();
    }
    return Flux.just(
        response instanceof McpTransportResponse.Result result
            ? result.response()
            : ((McpTransportResponse.Error) response).response());
  }

  private static <T> Mono<McpAsyncResponse<T>> response(
      ServerOffer offer, Mono<? extends T> result, Map<String, String> subject) {
    return result
        .map(McpAsyncResponse::<T>result)
        .onErrorMap(
            failure ->
                new McpException(
                    ServerOffer.codeOf(failure, INVALID_PARAMS),
                    offer.runner().tools().describe(failure),
                    subject));
  }

  private record ResourceRepository(ServerOffer offer) implements McpAsyncResourceRepository {
    @Override
    public Mono<ResourcesPage> list(McpRequestContext context, String cursor) {
      return Mono.just(ResourcesPage.of(offer.resources(McpSchema.Resource.class)));
    }

    @Override
    public Mono<ResourceTemplatesPage> listTemplates(McpRequestContext context, String cursor) {
      return Mono.just(
          ResourceTemplatesPage.of(
              List.of(offer.exportTemplate(McpSchema.ResourceTemplate.class))));
    }

    @Override
    public Mono<McpAsyncResource> find(McpRequestContext context, String uri) {
      return Mono.just(
          McpAsyncResource.of(
              (unused, request) ->
                  response(
                      offer,
                      offer.read(uri, McpSchema.ReadResourceResult.class),
                      Map.of("uri", uri))));
    }
  }

  private record PromptRepository(ServerOffer offer) implements McpAsyncPromptRepository {
    @Override
    public Mono<PromptsPage> list(McpRequestContext context, String cursor) {
      return Mono.just(PromptsPage.of(offer.prompts(McpSchema.Prompt.class)));
    }

    @Override
    public Mono<McpAsyncPrompt> find(McpRequestContext context, String name) {
      return Flux.fromIterable(offer.prompts(McpSchema.Prompt.class))
          .filter(prompt -> prompt.name().equals(name))
          .next()
          .map(
              prompt ->
                  McpAsyncPrompt.of(
                      prompt,
                      (unused, request) ->
                          response(
                              offer,
                              offer.prompt(
                                  name, request.arguments(), McpSchema.GetPromptResult.class),
                              Map.of("name", name))));
    }
  }

  private record ToolRepository(List<McpSchema.Tool> tools, ToolRunner runner)
      implements McpAsyncToolRepository {
    @Override
    public Mono<ToolsPage> list(McpRequestContext context, String cursor) {
      return Mono.just(ToolsPage.of(tools));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
      return Mono.justOrEmpty(tools.stream().filter(tool -> tool.name().equals(name)).findFirst())
          .map(tool -> McpAsyncTool.of(tool, (unused, request) -> Mono.just(call(request))));
    }

    private McpAsyncResponse<CallToolOutcome> call(CallToolRequest request) {
      return McpAsyncResponse.streaming(
          notifier ->
              runner
                  .call(request.name(), request.arguments(), notifier::progress)
                  .map(result -> MAPPER.convertValue(result, CallToolResult.class)));
    }
  }
}
