package org.queriajvm.mcp.internal.tool;

import static org.queriajvm.mcp.internal.json.WireJson.object;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.queriajvm.Call;
import org.queriajvm.spi.FileFormat;
import org.queriajvm.usecase.UseCases;
import org.queriajvm.usecase.export.ExportFolder;
import org.queriajvm.usecase.export.ExportedFile;

/** {@code export_result}. */
final class ExportTool {
  static final String NAME = "export_result";

  private static final Parameter<String> SQL = Parameter.text("sql", "As for query.").asRequired();
  private static final Parameter<String> FILE_NAME =
      Parameter.text("file_name", "A bare name ending in " + FileFormat.extensions() + ".")
          .asRequired();

  private final UseCases useCases;
  private final Audience audience;

  ExportTool(UseCases useCases, Audience audience) {
    this.audience = audience;
    this.useCases = useCases;
  }

  Tool tool() {
    return new Tool(
        NAME,
        "Export to a file",
        "Write a statement's whole result to a new file on "
            + (audience.remote()
                ? "the server. The client reads it as the resource uri."
                : "the user's machine, and tell them its path.")
            + " Use .xlsx for a spreadsheet. For a chart file, the other arguments are show_chart's.",
        Stream.concat(Stream.of(SQL, FILE_NAME), ChartParameters.ALL.stream()).toList(),
        OutputSchemas.export(!audience.remote()),
        Effect.ADDS_FILE,
        Map.of(),
        this::export);
  }

  private ToolResult export(Map<?, ?> arguments, Call call) {
    ExportFolder.Written written =
        useCases
            .exportFolder()
            .export(
                SQL.from(arguments),
                FILE_NAME.from(arguments),
                ChartParameters.from(arguments),
                useCases.context(call));
    ExportedFile file = written.file();
    String uri = Resources.uriOf(file);
    Map<String, Object> payload = written.payload(uri, useCases.limits().maxResultBytes());
    if (audience.remote()) {
      payload.remove("path");
    }
    // A number in the name would tell that another client had used it.
    String name = audience.remote() ? FILE_NAME.from(arguments) : file.name();
    return new ToolResult(
        payload,
        List.of(
            object(
                "type",
                "resource_link",
                "uri",
                uri,
                "name",
                name,
                "mimeType",
                file.format().mediaType(),
                "size",
                file.bytes())),
        Map.of());
  }
}
