package org.queriajvm.cli.internal.command;

import java.util.List;
import org.queriajvm.mcp.internal.McpCommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** The tree of commands. Building a command costs start-up time, so each is built on demand. */
public final class Commands {
  public static final List<String> NAMES =
      List.of(
          "list",
          "search",
          "info",
          "schema",
          "columns",
          "summarize",
          "sql",
          "pull",
          "cache",
          "mcp",
          "docs",
          "feedback",
          "login",
          "logout",
          "auth",
          "completion");

  @Command(description = "Print a completion script for bash and zsh.")
  private record Completion(Session session) implements Runnable {
    @Override
    public void run() {
      session.terminal().print(AutoComplete.bash("queria", tree(session, NAMES)));
    }
  }

  private Commands() {}

  /** Returns the top command with the given subcommands. */
  public static CommandLine tree(Session session, List<String> names) {
    CommandSpec top = CommandSpec.forAnnotatedObject(session.options()).name("queria");
    top.usageMessage()
        .description("Find and query Queria's Japanese open data. An independent client.")
        .footer("", "Try: queria --demo search population", "The manual: queria docs list");
    top.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .scopeType(ScopeType.INHERIT)
            .description("Show this help and exit.")
            .build());
    CommandLine line = new CommandLine(top);
    for (String name : names) {
      line.addSubcommand(name, command(name, session));
    }
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setInterpolateVariables(false);
  }

  private static Object command(String name, Session session) {
    return switch (name) {
      case "list" -> new CatalogCommands.ListDatasets(session);
      case "search" -> new CatalogCommands.Search(session);
      case "info" -> new CatalogCommands.Info(session);
      case "schema" -> new CatalogCommands.Schema(session);
      case "columns" -> new CatalogCommands.Columns(session);
      case "summarize" -> new SummarizeCommand(session);
      case "sql" -> new SqlCommand(session);
      case "pull" -> new CacheCommands.Pull(session);
      case "cache" ->
          group("Show or empty the cache.")
              .addSubcommand("status", new CacheCommands.Status(session))
              .addSubcommand("clear", new CacheCommands.Clear(session));
      case "mcp" -> new McpCommand(session.options(), session.environment());
      case "docs" ->
          group("Read the manual.")
              .addSubcommand("list", new DocsCommands.ListPages(session))
              .addSubcommand("show", new DocsCommands.Show(session));
      case "feedback" ->
          group("Send a report to Queria, or say whether agents may.")
              .addSubcommand("send", new FeedbackCommands.Send(session))
              .addSubcommand("allow", new FeedbackCommands.Allow(session))
              .addSubcommand("disallow", new FeedbackCommands.Disallow(session))
              .addSubcommand("status", new FeedbackCommands.Status(session));
      case "login" -> new AuthCommands.LogIn(session);
      case "logout" -> new AuthCommands.Clear(session);
      case "auth" ->
          group("Store, show or remove a token.")
              .addSubcommand("set-token", new AuthCommands.SetToken(session))
              .addSubcommand("status", new AuthCommands.Status(session))
              .addSubcommand("clear", new AuthCommands.Clear(session));
      case "completion" -> new Completion(session);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static CommandLine group(String description) {
    CommandSpec group = CommandSpec.create();
    group.usageMessage().description(description);
    return new CommandLine(group);
  }
}
