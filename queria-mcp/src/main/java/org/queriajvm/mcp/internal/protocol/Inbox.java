package org.queriajvm.mcp.internal.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.json.JsonValues;

/** Reads the client's messages, one to a line. A bad line spoils no other. */
final class Inbox {
  static final int LONGEST_LINE = 4_000_000;

  private final BufferedInputStream in;

  Inbox(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** Skips blank lines, waiting for input, and tells whether a message follows. */
  boolean hasNext() throws IOException {
    int next;
    do {
      in.mark(1);
      next = in.read();
    } while (next >= 0 && Character.isWhitespace(next));
    in.reset();
    return next >= 0;
  }

  @Nullable Object next() throws IOException, RpcException {
    Line line = new Line();
    try {
      byte[] start = line.readNBytes(LONGEST_LINE + 1);
      if (start.length > LONGEST_LINE) {
        throw new RpcException(
            idIn(start, line),
            RpcException.INVALID_REQUEST,
            "The message is over the limit of 4,000,000 bytes. Send shorter arguments.");
      }
      return parse(start, line);
    } finally {
      line.skipRest();
    }
  }

  private static @Nullable Object parse(byte[] bytes, Line line) throws RpcException {
    try {
      return JsonValues.parse(bytes);
    } catch (IOException e) {
      throw new RpcException(
          idIn(bytes, line),
          RpcException.PARSE_ERROR,
          "The line is not valid JSON in UTF-8. Send one message on each line.");
    }
  }

  /** Finds the id of a message that is too long or not UTF-8, so that its sender need not wait. */
  private static @Nullable Object idIn(byte[] start, Line rest) {
    InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), rest);
    try {
      return Request.asId(JsonValues.field(new InputStreamReader(whole, ISO_8859_1), "id"));
    } catch (IOException e) {
      return null;
    }
  }

  /** The input up to the next line break. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // The stream below is buffered.
  private final class Line extends InputStream {
    private boolean ended;

    @Override
    public int read() throws IOException {
      int next = ended ? -1 : in.read();
      ended = next < 0 || next == '\n';
      return ended ? -1 : next;
    }

    void skipRest() throws IOException {
      while (!ended) {
        read();
      }
    }
  }
}
