package org.queriajvm.cli.internal.command;

import java.util.List;
import org.queriajvm.mcp.internal.Flags;
import org.queriajvm.mcp.internal.McpCommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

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

  private record Completion(Session session) implements Subcommand {
    @Override
    public Flags flags() {
      return new Flags(this, "Print a completion script for bash and zsh.");
    }

    @Override
    public void run() {
      session.terminal().print(AutoComplete.bash("queria", tree(session, NAMES)));
    }
  }

  private Commands() {}

  /** Returns the top command with the given subcommands. */
  public static CommandLine tree(Session session, List<String> names) {
    Flags flags =
        new Flags(
            session.options(),
            "Find and query Queria's Japanese open data. An independent client.");
    CommandSpec top = session.options().addTo(flags).spec().name("queria");
    top.usageMessage()
        .footer("", "Try: queria --demo search population", "The manual: queria docs list");
    CommandLine line = new CommandLine(top);
    for (String name : names) {
      line.addSubcommand(name, command(name, session));
    }
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setInterpolateVariables(false);
  }

  private static CommandLine command(String name, Session session) {
    return switch (name) {
      case "list" -> of(new CatalogCommands.ListDatasets(session));
      case "search" -> of(new CatalogCommands.Search(session));
      case "info" -> of(new CatalogCommands.Info(session));
      case "schema" -> of(new CatalogCommands.Schema(session));
      case "columns" -> of(new CatalogCommands.Columns(session));
      case "summarize" -> of(new SummarizeCommand(session));
      case "sql" -> of(new SqlCommand(session));
      case "pull" -> of(new CacheCommands.Pull(session));
      case "cache" ->
          group("Show or empty the cache.")
              .addSubcommand("status", of(new CacheCommands.Status(session)))
              .addSubcommand("clear", of(new CacheCommands.Clear(session)));
      case "mcp" ->
          new CommandLine(new McpCommand(session.options(), session.environment()).flags().spec());
      case "docs" ->
          group("Read the manual.")
              .addSubcommand("list", of(new DocsCommands.ListPages(session)))
              .addSubcommand("show", of(new DocsCommands.Show(session)));
      case "feedback" ->
          group("Send a report to Queria, or say whether agents may.")
              .addSubcommand("send", of(new FeedbackCommands.Send(session)))
              .addSubcommand("allow", of(new FeedbackCommands.Allow(session)))
              .addSubcommand("disallow", of(new FeedbackCommands.Disallow(session)))
              .addSubcommand("status", of(new FeedbackCommands.Status(session)));
      case "login" -> of(new AuthCommands.LogIn(session));
      case "logout" -> of(new AuthCommands.Clear(session));
      case "auth" ->
          group("Store, show or remove a token.")
              .addSubcommand("set-token", of(new AuthCommands.SetToken(session)))
              .addSubcommand("status", of(new AuthCommands.Status(session)))
              .addSubcommand("clear", of(new AuthCommands.Clear(session)));
      case "completion" -> of(new Completion(session));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static CommandLine of(Subcommand command) {
    return new CommandLine(command.flags().spec());
  }

  private static CommandLine group(String description) {
    CommandSpec group = CommandSpec.create();
    group.usageMessage().description(description);
    return new CommandLine(group);
  }
}
