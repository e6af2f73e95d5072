package org.queriajvm.mcp.internal.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.queriajvm.usecase.UseCases;

class DefinitionsTest {
  // Listing the tools uses none of what they call.
  private static final JsonNode TOOLS =
      new ObjectMapper()
          .valueToTree(
              new Tools(
                      UseCases.over(List::of).build(),
                      null,
                      null,
                      new AgentAdvice(new ShellCommand(List.of(), false)),
                      Audience.LOCAL,
                      1000,
                      failure -> {})
                  .definitions());

  static Stream<Arguments> tools() {
    return TOOLS.valueStream().map(tool -> Arguments.of(tool.path("name").asText(), tool));
  }

  @Test
  void eachToolHasItsArgumentsAndTellsWhatItDoes() {
    assertThat(TOOLS.valueStream().map(DefinitionsTest::summary))
        .containsExactly(
            "list_datasets(cursor?) readOnly idempotent openWorld",
            "search(keyword? entry_type? limit? columns? keys? geo? value? cursor?) readOnly idempotent openWorld",
            "get_dataset_info(dataset include_readme? include_history? cursor?) readOnly idempotent openWorld",
            "get_schema(dataset cursor?) readOnly idempotent openWorld",
            "get_columns(dataset table? cursor?) readOnly idempotent openWorld",
            "query(sql max_rows? cursor?) readOnly idempotent openWorld",
            "list_docs(language? cursor?) readOnly idempotent",
            "show_doc(name language?) readOnly idempotent",
            "submit_feedback(kind? message dataset? confirm_token?) openWorld",
            "set_feedback_consent(mode) destructive idempotent",
            "show_chart(sql kind? x? y? series? title?) readOnly idempotent openWorld",
            "export_result(sql file_name kind? x? y? series? title?) openWorld");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("tools")
  void schemasArePlainObjectsThatModelApisTake(String name, JsonNode tool) {
    for (JsonNode schema : List.of(tool.path("inputSchema"), tool.path("outputSchema"))) {
      assertThat(schema.path("type").asText()).isEqualTo("object");
      assertThat(names(schema)).isSubsetOf("type", "properties", "required");
    }
    assertThat(tool.at("/inputSchema/properties"))
        .as(name)
        .allMatch(argument -> argument.path("type").isTextual() && argument.has("description"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("tools")
  void theReferencePageHasTheToolWithExactlyItsArguments(String name, JsonNode tool)
      throws IOException {
    String page =
        Files.readString(
            Path.of(System.getProperty("queria.checkout"), "docs/reference/mcp-tools.md"));
    assertThat(page).contains("### `" + name + "`");
    String section = page.split("### `" + name + "`", 2)[1].split("\n#", 2)[0];

    List<String> documented =
        section
            .lines()
            .dropWhile(line -> !line.startsWith("| Argument"))
            .takeWhile(line -> line.startsWith("|"))
            .skip(2)
            .map(row -> row.split("`", 3)[1])
            .toList();
    assertThat(documented).isEqualTo(names(tool.at("/inputSchema/properties")));
    assertThat(names(tool.at("/outputSchema/properties")))
        .allMatch(field -> page.matches("(?s).*[`\"]" + field + "[`\"].*"));
  }

  @Test
  void namesDescriptionsAndInputSchemasStayUnderNineThousandBytes() {
    StringBuilder read = new StringBuilder();
    TOOLS.forEach(
        tool ->
            read.append(tool.path("name"))
                .append(tool.path("description"))
                .append(tool.path("inputSchema")));

    assertThat(read.toString().getBytes(UTF_8)).hasSizeLessThan(9_000);
  }

  private static String summary(JsonNode tool) {
    List<String> required =
        tool.at("/inputSchema/required").valueStream().map(JsonNode::asText).toList();
    return names(tool.at("/inputSchema/properties")).stream()
            .map(argument -> required.contains(argument) ? argument : argument + "?")
            .collect(Collectors.joining(" ", tool.path("name").asText() + "(", ") "))
        + tool.path("annotations")
            .propertyStream()
            .filter(hint -> hint.getValue().asBoolean())
            .map(hint -> hint.getKey().replace("Hint", ""))
            .collect(Collectors.joining(" "));
  }

  private static List<String> names(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey).toList();
  }
}
