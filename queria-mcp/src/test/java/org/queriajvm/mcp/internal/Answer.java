package org.queriajvm.mcp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** The result of a tool call. */
record Answer(JsonNode result) {
  String text() {
    return result.at("/content/0/text").asText();
  }

  /** Expects a success whose text and structured content agree. */
  JsonNode payload() throws IOException {
    assertThat(result.path("isError").asBoolean()).as(this::text).isFalse();
    assertThat(result.path("structuredContent")).isEqualTo(RunningServer.json(text()));
    return result.path("structuredContent");
  }

  String rows() throws IOException {
    return payload().path("rows").toString();
  }

  /** Expects a failure, and returns its text. */
  String error() {
    assertThat(result.path("isError").asBoolean()).as(this::text).isTrue();
    assertThat(result.has("structuredContent")).isFalse();
    return text();
  }
}
