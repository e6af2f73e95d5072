package org.queriajvm.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compact JSON for result values. It lives in the core because the size cap counts these very
 * bytes, and both front ends must write values alike.
 */
public final class JsonText {
  private JsonText() {}

  public static String of(@Nullable Object value) {
    StringBuilder out = new StringBuilder();
    append(out, value);
    return out.toString();
  }

  public static int utf8Length(@Nullable Object value) {
    return of(value).getBytes(UTF_8).length;
  }

  public static void append(StringBuilder out, @Nullable Object value) {
    if (value instanceof String text) {
      appendString(out, text);
    } else if (value instanceof Double || value instanceof Float) {
      out.append(Floats.shortest((Number) value));
    } else if (value instanceof List<?> items) {
      String separator = "";
      out.append('[');
      for (Object item : items) {
        append(out.append(separator), item);
        separator = ",";
      }
      out.append(']');
    } else if (value instanceof Map<?, ?> fields) {
      String separator = "";
      out.append('{');
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        appendString(out.append(separator), String.valueOf(field.getKey()));
        append(out.append(':'), field.getValue());
        separator = ",";
      }
      out.append('}');
    } else {
      out.append(value);
    }
  }

  private static void appendString(StringBuilder out, String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> out.append('\\').append(c);
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          // C1 controls too: JSON allows them, but a terminal would obey them.
          if (Character.isISOControl(c)) {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            out.append(c);
          }
        }
      }
    }
    out.append('"');
  }
}
