package org.queriajvm.mcp.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.common.McpTransportContext;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.mcp.internal.sdk.ClientMessage;

/**
 * A request as the SDK's servlets get it, after its body has been read and found sound. They would
 * answer a flaw in it with a stack trace.
 */
final class CheckedRequest extends HttpServletRequestWrapper {
  private final OpenRequest open;
  private final byte[] body;

  /** {@code params} need only hold what the servlet itself looks at. */
  CheckedRequest(HttpServletRequest request, OpenRequest open, Map<?, ?> params) {
    super(request);
    this.open = open;
    ClientMessage message = open.message();
    body =
        WireJson.write(
                WireJson.object(
                    "jsonrpc",
                    "2.0",
                    "id",
                    message.id(),
                    "method",
                    message.method(),
                    "params",
                    params))
            .getBytes(UTF_8);
  }

  static McpTransportContext contextOf(HttpServletRequest request) {
    return ((CheckedRequest) request).open.asContext();
  }

  /** The servlet for sessions refuses a wildcard, which is what curl sends. */
  @Override
  public @Nullable String getHeader(String name) {
    return name.equalsIgnoreCase("Accept")
        ? "application/json, text/event-stream"
        : super.getHeader(name);
  }

  @Override
  public String getContentType() {
    return "application/json";
  }

  @Override
  public String getCharacterEncoding() {
    return UTF_8.name();
  }

  @Override
  public ServletInputStream getInputStream() {
    ByteArrayInputStream in = new ByteArrayInputStream(body);
    return new ServletInputStream() {
      @Override
      public int read() {
        return in.read();
      }

      @Override
      public int read(byte[] into, int offset, int length) {
        return in.read(into, offset, length);
      }

      @Override
      public boolean isFinished() {
        return in.available() == 0;
      }

      @Override
      public boolean isReady() {
        return true;
      }

      @Override
      public void setReadListener(ReadListener listener) {
        throw new UnsupportedOperationException();
      }
    };
  }
}
