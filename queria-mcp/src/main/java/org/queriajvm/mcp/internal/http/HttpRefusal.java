package org.queriajvm.mcp.internal.http;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.sdk.RpcException;

/** A request that is turned away with an HTTP status, and a JSON-RPC error that says why. */
final class HttpRefusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final int code;

  HttpRefusal(int status, String message) {
    this(status, INVALID_REQUEST, message);
  }

  HttpRefusal(int status, int code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** {@code id} is the request's, or null if that is not known. */
  void send(@Nullable Object id, HttpServletResponse response) throws IOException {
    switch (status) {
      case 401 -> response.setHeader("WWW-Authenticate", "Bearer realm=\"queria\"");
      case 429, 503 -> response.setHeader("Retry-After", "1");
      default -> {}
    }
    sendJson(status, new RpcException(id, code, String.valueOf(getMessage())).response(), response);
  }

  static void sendJson(int status, String json, HttpServletResponse response) throws IOException {
    response.setStatus(status);
    response.setContentType("application/json");
    response.getOutputStream().write(json.getBytes(UTF_8));
  }
}
