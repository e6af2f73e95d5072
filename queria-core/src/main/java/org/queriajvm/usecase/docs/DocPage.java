package org.queriajvm.usecase.docs;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.spi.text.JsonText;

/**
 * A page of the manual.
 *
 * @param language that of the text, which may not be the one asked for
 * @param markdown the whole page, front matter first
 */
public record DocPage(String name, String language, String markdown) {
  /** Returns a field of the front matter, whose values are plain text of one line. */
  public @Nullable String field(String key) {
    if (!markdown.startsWith("---")) {
      return null;
    }
    return markdown
        .lines()
        .skip(1)
        .takeWhile(line -> !line.equals("---"))
        .filter(line -> line.startsWith(key + ":"))
        .map(line -> line.substring(key.length() + 1).strip().replaceFirst("^\"(.*)\"$", "$1"))
        .findFirst()
        .orElse(null);
  }

  /** Returns the page for an agent, cut and with {@code readOn} if it is over {@code maxBytes}. */
  public Map<String, Object> payload(int maxBytes, String readOn) {
    Map<String, Object> payload = new LinkedHashMap<>();
    payload.put("name", name);
    payload.put("language", language);
    payload.put("markdown", markdown);
    if (JsonText.utf8Length(payload) <= maxBytes) {
      return payload;
    }
    payload.put("markdown", "");
    payload.put("truncated", true);
    payload.put("hint", "The page is over the limit of " + maxBytes + " bytes. " + readOn);
    payload.put("markdown", linesWithin(maxBytes - JsonText.utf8Length(payload)));
    return payload;
  }

  private String linesWithin(int room) {
    StringBuilder kept = new StringBuilder();
    int left = room;
    for (String line : markdown.lines().toList()) {
      // The two quotes that are counted here stand for the escaped line break.
      left -= JsonText.utf8Length(line);
      if (left < 0) {
        break;
      }
      kept.append(line).append('\n');
    }
    return kept.toString();
  }
}
