package org.queriajvm.mcp.internal.http;

import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.PrintWriter;

/**
 * A response that the SDK's servlets cannot flush. They would send the headers, the answer and the
 * end apart, where a quick answer fits one write. {@link OpenRequest} flushes for a slow one.
 */
final class UnflushedResponse extends HttpServletResponseWrapper {
  UnflushedResponse(HttpServletResponse response) {
    super(response);
  }

  @Override
  public void flushBuffer() {}

  @Override
  public PrintWriter getWriter() throws IOException {
    return new PrintWriter(
        new FilterWriter(super.getWriter()) {
          @Override
          public void flush() {}
        });
  }
}
