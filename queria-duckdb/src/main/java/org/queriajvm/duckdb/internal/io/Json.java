package org.queriajvm.duckdb.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;

/**
 * Reads and writes JSON, without Jackson's ObjectMapper: making one would double a command's time.
 */
public final class Json {
  /** A syntax tree nests a few levels for each of the 1,000 that DuckDB allows an expression. */
  private static final int DEEPEST = 4000;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          // DuckDB writes NaN and Infinity bare in its plans.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Json() {}

  /** Parses {@code text}; a failure calls it {@code what}. */
  public static JsonNode parse(String text, String what) {
    try (JsonParser in = FACTORY.createParser(text)) {
      return in.nextToken() == null ? NODES.missingNode() : tree(in);
    } catch (IOException e) {
      throw new QueriaException(
          ErrorCode.BAD_DATA,
          what
              + (text.stripLeading().startsWith("<")
                  ? " is not valid JSON, and may be a web page. Check --storage-url, and whether the network wants you to sign in. --offline answers from the cache."
                  : " is not valid JSON, or is nested too deeply."),
          e);
    }
  }

  private static JsonNode tree(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
          in.nextToken();
          object.set(name, tree(in));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          array.add(tree(in));
        }
        yield array;
      }
      case VALUE_STRING -> NODES.textNode(in.getText());
      case VALUE_NUMBER_INT ->
          switch (in.getNumberType()) {
            case INT -> NODES.numberNode(in.getIntValue());
            case LONG -> NODES.numberNode(in.getLongValue());
            default -> NODES.numberNode(in.getBigIntegerValue());
          };
      case VALUE_NUMBER_FLOAT -> NODES.numberNode(in.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(in.getBooleanValue());
      default -> NODES.nullNode();
    };
  }

  /** Returns a field's text, unless it is missing, blank or not a plain value. */
  public static @Nullable String text(JsonNode object, String field) {
    JsonNode value = object.path(field);
    return value.isValueNode() && !value.isNull() && !value.asText().isBlank()
        ? value.asText()
        : null;
  }

  public static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  /** Reads what {@link #write} wrote. A file that is missing or damaged counts as not there. */
  public static <T> Optional<T> read(Path file, Class<T> type) {
    try (JsonParser in = FACTORY.createParser(Files.readAllBytes(file))) {
      in.nextToken();
      return Optional.ofNullable(type.cast(JsonRecords.read(in, type)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public static void write(Path file, Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      JsonRecords.write(out, value);
    }
    AtomicFiles.write(file, bytes.toByteArray());
  }
}
