package org.queriajvm.mcp.internal.http;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.PARSE_ERROR;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.json.WireJson;

/** Reads bodies, within a limit on each and on all that are held at once. Safe across threads. */
final class RequestBodies {
  private static final Pattern JSON = Pattern.compile("(?i)application/json *(;.*)?");
  private static final int LONGEST = 4_000_000;
  private static final int MOST_HELD = 32_000_000;
  private static final int MOST_SKIPPED = 100_000_000;

  /** A body this small is always read, so that a cancellation gets through a full server. */
  private static final int BLOCK = 16_384;

  private final Semaphore room = new Semaphore(MOST_HELD);

  /** One request's body, which counts as held until it is closed. */
  final class Body implements AutoCloseable {
    private int held;

    @Nullable Object read(HttpServletRequest request) throws IOException, HttpRefusal {
      String type = requireNonNullElse(request.getContentType(), "");
      if (!JSON.matcher(type).matches()) {
        throw new HttpRefusal(415, "Send the header 'Content-Type: application/json'.");
      }
      requireAllowed(request.getContentLengthLong());
      InputStream in = request.getInputStream();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      bytes.writeBytes(in.readNBytes(BLOCK));
      for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
        requireAllowed((long) bytes.size() + block.length);
        if (!room.tryAcquire(block.length)) {
          throw new HttpRefusal(429, "The server holds too many long requests. Try again shortly.");
        }
        held += block.length;
        bytes.writeBytes(block);
      }
      try {
        return WireJson.MAPPER.readValue(bytes.toByteArray(), Object.class);
      } catch (IOException | NumberFormatException e) {
        throw new HttpRefusal(400, PARSE_ERROR, "The body is not valid JSON in UTF-8.");
      }
    }

    @Override
    public void close() {
      room.release(held);
    }
  }

  /**
   * Sends the refusal of a body at once, and then skips the rest of it. Many clients read no answer
   * until they have sent everything, and would see only a broken connection.
   */
  static void skipAfterRefusal(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.getOutputStream().close();
    try {
      long unused = request.getInputStream().skip(MOST_SKIPPED);
    } catch (IOException e) {
      // The client has read the refusal, and hung up.
    }
  }

  Body open() {
    return new Body();
  }

  private static void requireAllowed(long length) throws HttpRefusal {
    if (length > LONGEST) {
      throw new HttpRefusal(
          413, "The message is over the limit of 4,000,000 bytes. Send shorter arguments.");
    }
  }
}
