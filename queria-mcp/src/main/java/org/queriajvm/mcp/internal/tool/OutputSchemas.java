package org.queriajvm.mcp.internal.tool;

import static org.queriajvm.mcp.internal.json.WireJson.object;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON Schemas of the tools' structured content. */
final class OutputSchemas {
  private static final List<String> TABLE_FIELDS =
      List.of("columns", "rows", "truncated", "row_count");

  private OutputSchemas() {}

  static Map<String, @Nullable Object> table() {
    return shape(TABLE_FIELDS, tableProperties());
  }

  static Map<String, @Nullable Object> queryResult() {
    Map<String, @Nullable Object> properties = tableProperties();
    properties.put("column_types", arrayOf(type("string")));
    properties.put("sources", sources());
    properties.put("suggested_sql", type("string"));
    return shape(TABLE_FIELDS, properties);
  }

  static Map<String, @Nullable Object> chart() {
    return shape(
        List.of("kind", "title", "x", "y", "row_count", "ranges", "sources"),
        object(
            "kind", type("string"),
            "title", type("string"),
            "x", arrayOf(type("string")),
            "y", arrayOf(type("string")),
            "series", nullableString(),
            "row_count", type("integer"),
            "ranges", arrayOf(type("object")),
            "legend", arrayOf(type("string")),
            "sources", sources(),
            "notes", arrayOf(type("string")),
            "suggested_sql", type("string")));
  }

  static Map<String, @Nullable Object> export(boolean withPath) {
    return shape(
        Stream.of("path", "uri", "rows", "bytes", "sources").skip(withPath ? 0 : 1).toList(),
        object(
            "path", type("string"),
            "uri", type("string"),
            "rows", type("integer"),
            "bytes", type("integer"),
            "sources", sources(),
            "notes", arrayOf(type("string")),
            "suggested_sql", type("string")));
  }

  static Map<String, @Nullable Object> page() {
    return shape(
        List.of("name", "language", "markdown"),
        object(
            "name", type("string"),
            "language", type("string"),
            "markdown", type("string"),
            "truncated", type("boolean"),
            "hint", type("string")));
  }

  static Map<String, @Nullable Object> feedbackOutcome() {
    return shape(
        List.of("status"),
        object(
            "status", oneOf("consent_required", "needs_approval", "sent", "rejected", "not_sent"),
            "reason", type("string"),
            "preview", type("object"),
            "confirm_token", type("string"),
            "destination", type("string"),
            "human_reviewed", type("boolean"),
            "saved_to", type("string"),
            "issue_url", type("string")));
  }

  static Map<String, @Nullable Object> consent() {
    return shape(
        List.of("status", "mode", "config_path"),
        object("status", type("string"), "mode", type("string"), "config_path", type("string")));
  }

  private static Object sources() {
    Map<String, @Nullable Object> source =
        object(
            "name", type("string"),
            "version", type("string"),
            "updated_at", nullableString(),
            "license", arrayOf(type("string")),
            "source_url", nullableString(),
            "credit", nullableString());
    return arrayOf(shape(List.of("name"), source));
  }

  private static Map<String, @Nullable Object> tableProperties() {
    return object(
        "columns", arrayOf(type("string")),
        "rows", arrayOf(arrayOf(object())),
        "truncated", type("boolean"),
        "row_count", type("integer"),
        "hint", type("string"),
        "next_cursor", type("string"),
        "total_rows", type("integer"),
        "notes", arrayOf(type("string")));
  }

  private static Map<String, @Nullable Object> shape(List<String> required, Object properties) {
    return object("type", "object", "properties", properties, "required", required);
  }

  private static Object type(String name) {
    return object("type", name);
  }

  private static Object nullableString() {
    return object("anyOf", List.of(type("string"), type("null")));
  }

  private static Object arrayOf(Object items) {
    return object("type", "array", "items", items);
  }

  private static Object oneOf(String... words) {
    return object("type", "string", "enum", List.of(words));
  }
}
