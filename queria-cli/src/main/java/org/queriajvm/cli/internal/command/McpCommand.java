package org.queriajvm.cli.internal.command;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.queriajvm.mcp.McpServerBuilder;

/** Serves MCP over stdio until the input ends, or over HTTP until the process is told to end. */
final class McpCommand implements Callable<Integer> {
  private final McpServerBuilder server = new McpServerBuilder();
  private final Invocation invocation;

  McpCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  Flags flags() {
    return new Flags(this, McpServerBuilder.DESCRIPTION)
        .options(server.options())
        .options(server.httpOptions());
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    server.debug(invocation.debug()).serve(invocation.store());
    return 0;
  }
}
