package org.queriajvm.mcp.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.text.FileFailures;
import org.queriajvm.spi.text.Handles;

/** The bearer token that clients must send: the user's own, or one that is made once and kept. */
public final class HttpToken {
  static final String VARIABLE = "QUERIA_HTTP_TOKEN";

  private static final String FILE_NAME = "http-token-v1";
  private static final Pattern FITS_A_HEADER = Pattern.compile("\\p{Graph}{1,1000}");
  private static final int SHORTEST_FOR_REMOTE = 16;

  private final String value;
  private final @Nullable Path file;

  private HttpToken(String value, @Nullable Path file) {
    this.value = value;
    this.file = file;
  }

  static HttpToken of(Environment environment, boolean remote) {
    Path file = environment.configFolder().resolve(FILE_NAME);
    HttpToken token =
        environment
            .find(VARIABLE)
            .map(given -> new HttpToken(given.strip(), null))
            .orElseGet(() -> new HttpToken(keptIn(file), file));
    String source = token.file == null ? VARIABLE : file.toString();
    String remedy = (token.file == null ? "Unset" : "Delete") + " it, and the server makes one.";
    if (!FITS_A_HEADER.matcher(token.value).matches()) {
      throw new QueriaException(
          ErrorCode.INVALID_ARGUMENT,
          source + " must hold one token of ASCII letters, digits and marks. " + remedy);
    }
    if (remote && token.value.length() < SHORTEST_FOR_REMOTE) {
      throw new QueriaException(
          ErrorCode.INVALID_ARGUMENT,
          source
              + " holds a token that could be guessed: beyond loopback it needs 16 characters. "
              + remedy);
    }
    return token;
  }

  private static String keptIn(Path file) {
    try {
      if (!Files.exists(file)) {
        create(file);
      }
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")
          && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
              .endsWith("------")) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      }
      return new String(Files.readAllBytes(file), UTF_8).strip();
    } catch (IOException e) {
      throw new QueriaException(
          ErrorCode.IO_ERROR,
          FileFailures.cannot("keep the token in", file, e).problem() + " Or set " + VARIABLE + ".",
          e);
    }
  }

  /** A temp file has mode 0600 from the start. */
  private static void create(Path file) throws IOException {
    Path folder = Files.createDirectories(requireNonNull(file.getParent()));
    Path draft = Files.createTempFile(folder, FILE_NAME, ".tmp");
    try {
      Files.writeString(draft, Handles.next() + Handles.next() + "\n");
      Files.move(draft, file);
    } catch (FileAlreadyExistsException e) {
      // Another server has just made one, which both then use.
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  public String value() {
    return value;
  }

  /** Takes as long whichever character differs. */
  boolean is(String given) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), value.getBytes(UTF_8));
  }

  /** Returns the line shown at start. A token that the user chose stays out of the log. */
  String announcement() {
    return file == null
        ? "Token: the value of " + VARIABLE
        : "Token: " + value + " (kept in " + file + ")";
  }
}
