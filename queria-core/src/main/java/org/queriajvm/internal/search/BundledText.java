package org.queriajvm.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the word lists that come with search. */
final class BundledText {
  private static final String FOLDER = "org/queriajvm/internal/search/";

  private BundledText() {}

  /** Returns the lines that are neither empty nor comments. */
  static List<String> lines(String resource) {
    // The class's own look-up would search all of the JDK's modules first.
    try (InputStream in =
        requireNonNull(BundledText.class.getModule().getResourceAsStream(FOLDER + resource))) {
      List<String> lines = split(new String(in.readAllBytes(), UTF_8), '\n');
      lines.removeIf(line -> line.charAt(0) == '#');
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the parts that are not empty. */
  static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = text.indexOf(separator, start);
      end = end < 0 ? text.length() : end;
      if (end > start) {
        parts.add(text.substring(start, end));
      }
      start = end + 1;
    }
    return parts;
  }
}
