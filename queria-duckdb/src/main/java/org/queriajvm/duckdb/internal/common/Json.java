package org.queriajvm.duckdb.internal.common;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.Description;

/** Reads and writes JSON. A record is stored as its components, under their names. */
public final class Json {
  /** A syntax tree nests a few levels for each of the 1,000 that DuckDB allows an expression. */
  private static final int DEEPEST = 4000;

  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  // DuckDB writes NaN and Infinity bare in its plans.
                  .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(DEEPEST)
                          .maxStringLength(Integer.MAX_VALUE)
                          .maxNameLength(Integer.MAX_VALUE)
                          .build())
                  .build())
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          // No stored record has an annotation, and looking for them is slow.
          .disable(MapperFeature.USE_ANNOTATIONS)
          // A search reads thousands of descriptions, most of whose fields are empty.
          .withConfigOverride(
              Description.class,
              type ->
                  type.setInclude(JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, null)))
          // A later release may add fields, but a missing number means a damaged file.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();

  private Json() {}

  /** Parses {@code text}; a failure calls it {@code what}. */
  public static JsonNode parse(String text, String what) {
    try {
      return MAPPER.readTree(text);
    } catch (IOException e) {
      if (text.stripLeading().startsWith("<")) {
        throw new QueriaException(
                ErrorCode.BAD_DATA,
                what
                    + " is not valid JSON, and may be a web page. The network may want you to sign in.",
                e)
            .withNext(NextStep.Kind.CHECK_STORE.step(), NextStep.Kind.GO_OFFLINE.step());
      }
      throw new QueriaException(
          ErrorCode.BAD_DATA, what + " is not valid JSON, or is nested too deeply.", e);
    }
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
    try {
      return Optional.ofNullable(MAPPER.readValue(Files.readAllBytes(file), type));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Returns compressed JSON, which is quick to pass over inside other JSON. */
  public static byte[] pack(Object value) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(MAPPER.writeValueAsBytes(value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static <T> T unpack(byte[] packed, Class<T> type) {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return MAPPER.readValue(in, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Does now what the first {@link #read} of this type would wait for. */
  public static void prepareToRead(Class<?> type) {
    var unused = MAPPER.readerFor(type);
  }

  public static void write(Path file, Object value) throws IOException {
    AtomicFiles.write(file, MAPPER.writeValueAsBytes(value));
  }
}
