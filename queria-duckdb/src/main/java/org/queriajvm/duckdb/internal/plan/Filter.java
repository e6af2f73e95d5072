package org.queriajvm.duckdb.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.lake.LakeColumn;
import org.queriajvm.duckdb.internal.store.Bounds;

/**
 * A condition that the planner has pushed down to one column of a table.
 *
 * @param condition as DuckDB serialises it
 */
public record Filter(LakeColumn column, JsonNode condition) {
  boolean isOnFloats() {
    return column.type().equals("FLOAT") || column.type().equals("DOUBLE");
  }

  /** Tells whether DuckDB may look the condition's values up in a bloom filter. */
  boolean testsEquality() {
    return condition.findValuesAsText("comparison_type").contains("COMPARE_EQUAL")
        || condition.findValuesAsText("filter_type").contains("LEGACY_IN_FILTER");
  }

  /** Tells whether a value within the bounds could pass; whatever is not understood could. */
  boolean mayMatch(@Nullable Bounds bounds) {
    try {
      return bounds == null || mayMatch(condition, bounds);
    } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
      return true;
    }
  }

  private boolean mayMatch(JsonNode filter, Bounds bounds) {
    return switch (filter.path("filter_type").asText()) {
      case "LEGACY_CONSTANT_COMPARISON" ->
          mayCompare(filter.path("comparison_type").asText(), filter.path("constant"), bounds);
      case "LEGACY_IN_FILTER" ->
          filter
              .path("values")
              .valueStream()
              .anyMatch(value -> mayCompare("COMPARE_EQUAL", value, bounds));
      case "LEGACY_CONJUNCTION_AND" ->
          filter.path("child_filters").valueStream().allMatch(part -> mayMatch(part, bounds));
      case "LEGACY_CONJUNCTION_OR" ->
          filter.path("child_filters").valueStream().anyMatch(part -> mayMatch(part, bounds));
      case "LEGACY_OPTIONAL_FILTER" -> mayMatch(filter.path("child_filter"), bounds);
      default -> true;
    };
  }

  private boolean mayCompare(String comparison, JsonNode constant, Bounds bounds) {
    String type = constant.path("type").path("id").asText();
    OptionalInt least = compare(bounds.min(), type, constant);
    OptionalInt greatest = compare(bounds.max(), type, constant);
    if (least.isEmpty() || greatest.isEmpty()) {
      return true;
    }
    return switch (comparison) {
      case "COMPARE_EQUAL" -> least.getAsInt() <= 0 && greatest.getAsInt() >= 0;
      case "COMPARE_LESSTHAN" -> least.getAsInt() < 0;
      case "COMPARE_LESSTHANOREQUALTO" -> least.getAsInt() <= 0;
      case "COMPARE_GREATERTHAN" -> greatest.getAsInt() > 0;
      case "COMPARE_GREATERTHANOREQUALTO" -> greatest.getAsInt() >= 0;
      default -> true;
    };
  }

  private OptionalInt compare(String bound, String type, JsonNode constant) {
    JsonNode value = constant.path("value");
    if (!(column.type().equals(type) || column.type().startsWith(type + "("))
        || value.isMissingNode()) {
      return OptionalInt.empty();
    }
    return switch (type) {
      case "VARCHAR" ->
          OptionalInt.of(
              Arrays.compareUnsigned(bound.getBytes(UTF_8), value.asText().getBytes(UTF_8)));
      case "TINYINT",
          "SMALLINT",
          "INTEGER",
          "BIGINT",
          "UTINYINT",
          "USMALLINT",
          "UINTEGER",
          "UBIGINT",
          "DECIMAL" -> {
        int scale = constant.path("type").path("type_info").path("scale").asInt();
        yield OptionalInt.of(
            new BigDecimal(bound).compareTo(new BigDecimal(integer(value), scale)));
      }
      case "FLOAT" ->
          OptionalInt.of(Float.compare(Float.parseFloat(bound), Float.parseFloat(value.asText())));
      case "DOUBLE" ->
          OptionalInt.of(
              Double.compare(Double.parseDouble(bound), Double.parseDouble(value.asText())));
      case "DATE" ->
          OptionalInt.of(
              LocalDate.parse(bound)
                  .compareTo(LocalDate.ofEpochDay(integer(value).longValueExact())));
      case "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" -> {
        // A file that holds the other kind of time is read in the engine's zone.
        if (bound.endsWith("+00") == type.equals("TIMESTAMP")) {
          yield OptionalInt.empty();
        }
        Instant time =
            LocalDateTime.parse(bound.replace(' ', 'T').replaceFirst("\\+00$", ""))
                .toInstant(ZoneOffset.UTC);
        yield OptionalInt.of(
            time.compareTo(Instant.EPOCH.plus(integer(value).longValueExact(), ChronoUnit.MICROS)));
      }
      default -> OptionalInt.empty();
    };
  }

  private static BigInteger integer(JsonNode value) {
    return value.isObject()
        ? integer(value.path("upper")).shiftLeft(Long.SIZE).add(integer(value.path("lower")))
        : new BigInteger(value.asText());
  }
}
