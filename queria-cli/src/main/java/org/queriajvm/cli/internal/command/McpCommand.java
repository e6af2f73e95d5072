package org.queriajvm.cli.internal.command;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.queriajvm.cli.internal.setup.BundleSettings;
import org.queriajvm.mcp.McpServerBuilder;
import picocli.CommandLine;

/** Serves MCP over stdio until the input ends, or over HTTP until the process is told to end. */
final class McpCommand implements Callable<Integer> {
  private final McpServerBuilder server = new McpServerBuilder();
  private final Invocation invocation;
  private boolean bundle;

  McpCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Returns this command with {@code config} under it. Their flags may stand after either. */
  CommandLine commandLine() {
    Flags flags =
        new Flags(this, McpServerBuilder.DESCRIPTION)
            .options(server.options())
            .options(server.httpOptions())
            .toggle("--bundle", "Take the settings that a .mcpb host passes.", on -> bundle = on);
    return new CommandLine(flags.spec())
        .addSubcommand("config", new McpConfigCommand(invocation, server).flags().spec());
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (bundle) {
      BundleSettings settings = new BundleSettings(invocation.store().environment());
      settings.applyTo(invocation.store().options());
      settings.applyTo(server.options());
    }
    server.debug(invocation.debug()).serve(invocation.store());
    return 0;
  }
}
