package org.queriajvm.duckdb.internal.sql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import org.queriajvm.duckdb.internal.io.Json;

/**
 * A failure of an engine that reports errors as JSON, which keeps our SQL out of the message.
 *
 * @param position a byte offset in whichever text was being bound, or -1
 */
public record EngineError(String type, String message, long position) {
  public static EngineError of(SQLException failure) {
    String text = requireNonNullElse(failure.getMessage(), "");
    int start = text.indexOf("{\"exception_type\"");
    if (start < 0) {
      return new EngineError("", text, -1);
    }
    JsonNode error = Json.parse(text.substring(start), "The engine's message");
    return new EngineError(
        error.path("exception_type").asText(),
        error.path("exception_message").asText(),
        error.path("position").asLong(-1));
  }

  /** After this the instance takes no further statement. */
  public boolean isFatal() {
    return type.equalsIgnoreCase("FATAL") || type.equalsIgnoreCase("INTERNAL");
  }

  @Override
  public String toString() {
    return type.isEmpty() ? message : type + " Error: " + message;
  }
}
