package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.DuckDbAdapters;
import org.queriajvm.mcp.McpServerBuilder;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Option;
import org.queriajvm.spi.Product;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The server jar's entry point: {@code queria mcp} without the other commands. */
public final class McpMain {
  private static final String DEBUG = "--debug";

  private final DuckDbAdapters store = new DuckDbAdapters(Environment.ofProcess());
  private final McpServerBuilder server = new McpServerBuilder();
  private final List<Option> options = new ArrayList<>(server.options());
  private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);

  private McpMain() {
    options.addAll(server.httpOptions());
    options.addAll(store.options());
    options.add(Option.toggle(DEBUG, "Print a stack trace with each error.", server::debug));
  }

  public static void main(String[] args) {
    DuckDbAdapters.prepareProcess();
    System.exit(new McpMain().command().execute(args));
  }

  private CommandLine command() {
    CommandSpec spec =
        CommandSpec.create().name("queria-mcp").version(Product.NAME + " " + Product.VERSION);
    spec.usageMessage().description(McpServerBuilder.DESCRIPTION);
    for (Option option : options) {
      OptionSpec.Builder flag = OptionSpec.builder(option.name()).description(option.description());
      if (option.label() != null) {
        flag.paramLabel(option.label()).arity("1");
        flag.type(option.repeatable() ? String[].class : String.class);
      }
      spec.addOption(flag.build());
    }
    spec.addOption(
        OptionSpec.builder("--version")
            .versionHelp(true)
            .description("Print the version and exit.")
            .build());
    spec.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .description("Show this help and exit.")
            .build());
    return new CommandLine(spec)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setInterpolateVariables(false)
        .setOut(new PrintWriter(System.out, true, UTF_8))
        .setErr(err)
        .setExecutionStrategy(this::run);
  }

  private int run(ParseResult parsed) {
    if (CommandLine.printHelpIfRequested(parsed)) {
      return CommandLine.ExitCode.OK;
    }
    for (Option option : options) {
      OptionSpec flag = parsed.matchedOption(option.name());
      if (flag != null) {
        (option.label() == null ? List.of("true") : flag.stringValues()).forEach(option.take());
      }
    }
    try {
      server.serve(store);
      return CommandLine.ExitCode.OK;
    } catch (IOException | InterruptedException | RuntimeException e) {
      return report(e, parsed.hasMatchedOption(DEBUG));
    }
  }

  private int report(Exception failure, boolean debug) {
    err.println("error: " + (failure instanceof QueriaException ? failure.getMessage() : failure));
    if (debug) {
      failure.printStackTrace(err);
    }
    err.flush();
    return failure instanceof QueriaException known && known.code() == ErrorCode.INVALID_ARGUMENT
        ? CommandLine.ExitCode.USAGE
        : CommandLine.ExitCode.SOFTWARE;
  }
}
