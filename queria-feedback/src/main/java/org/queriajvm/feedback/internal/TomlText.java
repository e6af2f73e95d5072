package org.queriajvm.feedback.internal;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A TOML document that is changed one line at a time, so that comments and everything else that
 * other programs keep there stay as written.
 *
 * @param values each scalar's text, by JSON Pointer
 */
record TomlText(String text, Map<String, String> values) {
  /** Says where a document is wrong without quoting it, since it may hold a token. */
  static final class Malformed extends IOException {
    private static final long serialVersionUID = 1L;

    Malformed(String message) {
      super(message);
    }
  }

  static TomlText parse(String text) throws IOException {
    Map<String, String> values = new HashMap<>();
    try (JsonParser parser = new TomlFactory().createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          values.put(parser.getParsingContext().pathAsPointer().toString(), parser.getText());
        }
      }
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new Malformed(
          "it is not valid TOML" + (place == null ? "" : " near line " + place.getLineNr()));
    }
    return new TomlText(text, values);
  }

  Optional<String> find(String key) {
    return Optional.ofNullable(values.get("/" + key));
  }

  /** Sets a top-level key to a TOML literal, or removes it for null. */
  TomlText with(String key, @Nullable String literal) throws IOException {
    String line = literal == null ? "" : key + " = " + literal + "\n";
    Map<String, String> wanted = new HashMap<>(values);
    wanted.remove("/" + key);
    wanted.putAll(parse(line).values());
    if (wanted.equals(values)) {
      return this;
    }
    for (String edit : edits(key, line)) {
      try {
        TomlText edited = parse(edit);
        if (edited.values().equals(wanted)) {
          return edited;
        }
      } catch (Malformed e) {
        // That line was part of a longer value, or of a table: try the next.
      }
    }
    throw new Malformed("its '" + key + "' is not a value on one line");
  }

  private List<String> edits(String key, String line) {
    List<String> edits = new ArrayList<>();
    Matcher old =
        Pattern.compile("(?m)^[ \\t]*[\"']?" + key + "[\"']?[ \\t]*=.*\\R?").matcher(text);
    while (old.find()) {
      edits.add(text.substring(0, old.start()) + line + text.substring(old.end()));
    }
    edits.add(text + (text.isEmpty() || text.endsWith("\n") ? "" : "\n") + line);
    // After a table's header, a new line would belong to that table.
    edits.add(line + text);
    return edits;
  }

  @Override
  public String toString() {
    return "TomlText";
  }
}
