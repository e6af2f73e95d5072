package org.queriajvm.mcp.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.queriajvm.internal.model.Environment;
import org.queriajvm.internal.model.Limits;
import org.queriajvm.internal.text.ByteSize;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Serves MCP on standard input and output until the input ends. */
@Command(name = "mcp", description = "Serve the tools to an MCP client over stdio.")
public final class McpCommand implements Callable<Integer> {
  @Option(
      names = "--max-bytes",
      paramLabel = "N",
      description = "The most bytes of JSON in a tool result, from 1000 to 1000000 (the default).")
  int maxBytes = Limits.DEFAULT.maxResultBytes();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The most time that a statement may take, downloads included. Default: 120.")
  double timeoutSeconds = (double) Limits.DEFAULT.engineTime().toSeconds();

  @Option(
      names = "--max-download",
      paramLabel = "SIZE",
      description = "The most that a statement may download, such as 500MB. Default: 2GB.")
  @Nullable String maxDownload;

  private final StoreOptions store;
  private final Environment environment;

  /** Takes the options that the top command mixes in; they are read when this command runs. */
  public McpCommand(StoreOptions store, Environment environment) {
    this.store = store;
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    new ServerProcess(store, limits(), environment).run();
    return 0;
  }

  private Limits limits() {
    // A year is as good as no limit, and still fits a count of nanoseconds.
    double seconds = Math.min(timeoutSeconds, (double) Duration.ofDays(365).toSeconds());
    return new Limits(
        maxBytes,
        Duration.ofMillis(Math.round(seconds * 1000)),
        maxDownload == null ? Limits.DEFAULT.maxDownloadBytes() : ByteSize.parse(maxDownload));
  }
}
