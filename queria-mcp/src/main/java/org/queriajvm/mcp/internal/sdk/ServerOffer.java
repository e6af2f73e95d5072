package org.queriajvm.mcp.internal.sdk;

import static org.queriajvm.mcp.internal.json.WireJson.object;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.mcp.internal.call.ResourceReader;
import org.queriajvm.mcp.internal.call.ToolRunner;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.mcp.internal.prompt.Prompts;
import org.queriajvm.spi.Product;
import reactor.core.publisher.Mono;

/**
 * What the server offers in every revision. The SDK has one set of types for each of its two
 * servers, so this is described once, as JSON, and converted to either.
 */
public record ServerOffer(
    ToolRunner runner, ResourceReader reader, Prompts prompts, String instructions) {
  public static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(WireJson.MAPPER);

  /** Tools read their own arguments, and take "20" for 20. Tests check results against schemas. */
  static final JsonSchemaValidator NO_VALIDATION =
      (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid("");

  <T> T serverInfo(Class<T> type) {
    return MAPPER.convertValue(
        object("name", Product.NAME, "title", "Queria for the JVM", "version", Product.VERSION),
        type);
  }

  <T> List<T> tools(Class<T> type) {
    return convert(runner.tools().definitions(), type);
  }

  <T> List<T> resources(Class<T> type) {
    return convert(reader.resources().definitions(), type);
  }

  <T> T exportTemplate(Class<T> type) {
    return MAPPER.convertValue(reader.resources().exportTemplate(), type);
  }

  <T> List<T> prompts(Class<T> type) {
    return convert(prompts.definitions(), type);
  }

  <T> Mono<T> read(String uri, Class<T> type) {
    return reader.read(uri).map(result -> MAPPER.convertValue(result, type));
  }

  <T> Mono<T> prompt(String name, @Nullable Map<?, ?> arguments, Class<T> type) {
    return Mono.fromSupplier(
        () -> MAPPER.convertValue(prompts.get(name, WireJson.fieldsOf(arguments)), type));
  }

  /** Returns the JSON-RPC code of a failed read or prompt. The revisions differ on "not found". */
  static int codeOf(Throwable failure, int notFound) {
    ErrorCode code = failure instanceof QueriaException known ? known.code() : null;
    if (code == ErrorCode.NOT_FOUND) {
      return notFound;
    }
    return code == ErrorCode.INVALID_ARGUMENT
        ? ErrorCodes.INVALID_PARAMS
        : ErrorCodes.INTERNAL_ERROR;
  }

  private static <T> List<T> convert(
      List<Map<String, @Nullable Object>> definitions, Class<T> type) {
    return definitions.stream().map(definition -> MAPPER.convertValue(definition, type)).toList();
  }
}
