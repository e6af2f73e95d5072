package org.queriajvm.mcp.internal.tool;

import static java.util.Objects.requireNonNull;
import static org.queriajvm.mcp.internal.json.WireJson.object;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.Call;
import org.queriajvm.usecase.UseCases;
import org.queriajvm.usecase.docs.Manual;
import org.queriajvm.usecase.feedback.Feedback;

/** The tools, as the protocol lists and calls them. Safe across threads. */
public final class Tools {
  private final Map<String, Tool> byName = new LinkedHashMap<>();
  private final ChartTool chart;
  private final AgentAdvice advice;
  private final Audience audience;
  private final int maxBytes;
  private final Consumer<Throwable> log;

  /**
   * Makes all the tools.
   *
   * @param listingBytes the most JSON in a page of a listing
   * @param log hears of every failed call
   */
  public Tools(
      UseCases useCases,
      Manual manual,
      Feedback feedback,
      AgentAdvice advice,
      Audience audience,
      int listingBytes,
      Consumer<Throwable> log) {
    this.maxBytes = useCases.limits().maxResultBytes();
    this.chart = new ChartTool(useCases);
    this.advice = advice;
    this.audience = audience;
    this.log = log;
    PagedListings listings = new PagedListings(useCases, listingBytes);
    Stream.of(
            new DataTools(useCases, listings, advice.shell()).all(),
            new ManualTools(manual, listings, maxBytes).all(),
            new FeedbackTools(feedback, audience, maxBytes).all(),
            List.of(chart.tool(), new ExportTool(useCases, audience).tool()))
        .flatMap(List::stream)
        .forEach(tool -> byName.put(tool.name(), tool));
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  public List<Map<String, @Nullable Object>> definitions() {
    return byName.values().stream().map(Tool::definition).toList();
  }

  /** Returns the MCP Apps views that tools declare. */
  public List<Resource> views() {
    return List.of(chart.view());
  }

  public boolean hasTimeLimit(String name) {
    return List.of(DataTools.QUERY, ChartTool.NAME, ExportTool.NAME).contains(name);
  }

  /**
   * Runs one of {@link #names} and returns its result as the protocol writes it, or throws what
   * {@link #failure} takes.
   */
  public Map<String, @Nullable Object> call(String name, Map<?, ?> arguments, Call call) {
    return requireNonNull(byName.get(name)).run(arguments, call).asWritten();
  }

  /** Logs a failure, and returns its cause and next step. */
  public String describe(Throwable failure) {
    log.accept(failure);
    return audience.withoutFolders(FailureText.describe(failure, advice, maxBytes));
  }

  /** Returns the result of a call that failed. */
  public Map<String, @Nullable Object> failure(Throwable failure) {
    return object("content", List.of(ToolResult.text(describe(failure))), "isError", true);
  }
}
