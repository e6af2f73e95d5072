package org.queriajvm.cli.internal.terminal;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** Text as a terminal should get it: nothing that it would obey, and a known width. */
public final class Printable {
  private Printable() {}

  /** Spells out every control character, line breaks included. */
  public static String line(String text) {
    StringBuilder escaped = null;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c)) {
        if (escaped == null) {
          escaped = new StringBuilder().append(text, 0, i);
        }
        escaped.append(spelledOut(c));
      } else if (escaped != null) {
        escaped.append(c);
      }
    }
    return escaped == null ? text : escaped.toString();
  }

  /** Like {@link #line}, but keeps line feeds and tabs. */
  public static String lines(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (char c : text.replace("\r\n", "\n").toCharArray()) {
      if (c != '\n' && c != '\t' && isControl(c)) {
        escaped.append(spelledOut(c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  /** Counts the columns that printable text takes; a full-width character takes two. */
  public static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = next(text, i)) {
      width += widthAt(text, i);
    }
    return width;
  }

  /** Returns where the longest part from {@code start} that fits ends; at least one character. */
  public static int endOfFit(String text, int start, int columns) {
    int end = start;
    for (int used = 0; end < text.length(); end = next(text, end)) {
      used += widthAt(text, end);
      if (used > columns && end > start) {
        break;
      }
    }
    return end;
  }

  private static int next(String text, int index) {
    return index
        + (isLoneAscii(text, index) ? 1 : WCWidth.charCountForGraphemeCluster(text, index));
  }

  private static int widthAt(String text, int index) {
    return isLoneAscii(text, index)
        ? 1
        : Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, index));
  }

  private static boolean isLoneAscii(String text, int index) {
    return text.charAt(index) < 0x80
        && (index + 1 == text.length() || text.charAt(index + 1) < 0x80);
  }

  /** Includes the separators and direction overrides, which reorder what a reader sees. */
  private static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  private static String spelledOut(char control) {
    return switch (control) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(control);
    };
  }
}
