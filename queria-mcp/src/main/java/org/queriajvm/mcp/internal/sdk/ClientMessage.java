package org.queriajvm.mcp.internal.sdk;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;
import static org.queriajvm.mcp.internal.json.WireJson.fieldsOf;

import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client's request or notification.
 *
 * @param id null in a notification
 */
public record ClientMessage(@Nullable Object id, String method, Map<?, ?> params) {
  /** Reads a message. A response gives nothing, since this server asks for none. */
  public static Optional<ClientMessage> of(@Nullable Object message) throws RpcException {
    Map<?, ?> fields = fieldsOf(message);
    Object id = asId(fields.get("id"));
    if (!(fields.get("method") instanceof String method)) {
      if (fields.containsKey("result") || fields.containsKey("error")) {
        return Optional.empty();
      }
      throw new RpcException(id, INVALID_REQUEST, "A request is an object with a method.");
    }
    if (id == null && fields.containsKey("id")) {
      throw new RpcException(null, INVALID_REQUEST, "The id must be a string or a number.");
    }
    ClientMessage read = new ClientMessage(id, method, fieldsOf(fields.get("params")));
    if (id != null) {
      read.requireObject(fields, "params");
      read.requireObject(read.params, "_meta");
      read.requireObject(read.params, "arguments");
    }
    return Optional.of(read);
  }

  /** Returns the value if it can be an id or a progress token. */
  public static @Nullable Object asId(@Nullable Object value) {
    return value instanceof String || value instanceof Number ? value : null;
  }

  public boolean isToolCall() {
    return method.equals("tools/call");
  }

  /** Returns the name of the tool or prompt that is asked for, or else an empty one. */
  public String name() {
    return params.get("name") instanceof String name ? name : "";
  }

  /** Tells whether this is the notification that cancels the request with that id. */
  public boolean cancels(@Nullable Object requestId) {
    return method.equals("notifications/cancelled")
        && Objects.equals(requestId, params.get("requestId"));
  }

  /** Tells whether it belongs to a revision in which each request stands alone. */
  public boolean isStateless() {
    Object revision = revision();
    return switch (method) {
      case "initialize" -> false;
      case "server/discover" -> true;
      default -> revision != null && !AgreedRevision.ALL.contains(revision.toString());
    };
  }

  public Map<?, ?> meta() {
    return fieldsOf(params.get("_meta"));
  }

  /** The revision that the message names for itself, as each does from 2026-07-28. */
  public @Nullable Object revision() {
    return meta().get(MetaKeys.PROTOCOL_VERSION);
  }

  private void requireObject(Map<?, ?> fields, String name) throws RpcException {
    Object value = fields.get(name);
    if (value != null && !(value instanceof Map)) {
      throw new RpcException(id, INVALID_PARAMS, "The " + name + " must be an object.");
    }
  }
}
