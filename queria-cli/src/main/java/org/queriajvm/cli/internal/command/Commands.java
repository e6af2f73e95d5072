package org.queriajvm.cli.internal.command;

import java.util.List;
import org.queriajvm.spi.Temporaries;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The tree of commands. Building a command costs start-up time, so each is built on demand. */
public final class Commands {
  public static final List<String> NAMES =
      List.of(
          "list",
          "search",
          "info",
          "history",
          "schema",
          "columns",
          "summarize",
          "sql",
          "shell",
          "pull",
          "cache",
          "mcp",
          "docs",
          "feedback",
          "login",
          "logout",
          "auth",
          "completion");

  private record Completion(Invocation invocation) implements Subcommand {
    @Override
    public Flags flags() {
      return new Flags(this, "Print a completion script for bash and zsh.");
    }

    @Override
    public void run() {
      invocation.terminal().print(AutoComplete.bash("queria", tree(invocation, NAMES)));
    }
  }

  private Commands() {}

  /** Parses the flags before the command to learn its name, and then all with that command. */
  public static ParseResult parse(Invocation invocation, String[] args) {
    CommandLine top = tree(invocation, List.of());
    ParseResult start =
        top.setStopAtPositional(true).setUnmatchedArgumentsAllowed(true).parseArgs(args);
    List<String> rest = start.unmatched();
    if (rest.isEmpty() && start.isVersionHelpRequested() && !start.isUsageHelpRequested()) {
      return start;
    }
    boolean known = !rest.isEmpty() && NAMES.contains(rest.get(0));
    top.setStopAtPositional(false).setUnmatchedArgumentsAllowed(false);
    return withCommands(top, known ? rest.subList(0, 1) : NAMES, invocation).parseArgs(args);
  }

  /** Returns the top command with the given subcommands. */
  public static CommandLine tree(Invocation invocation, List<String> names) {
    Flags flags =
        new Flags(invocation, "Find and query Queria's Japanese open data. An independent client.");
    CommandSpec top =
        flags
            .inherited()
            .options(invocation.store().options())
            .toggle("--debug", "Print a stack trace with each error.", invocation::setDebug)
            .versionAndHelp()
            .spec()
            .name("queria");
    top.usageMessage()
        .footer("", "Try: queria --demo search population", "The manual: queria docs list");
    return withCommands(new CommandLine(top), names, invocation);
  }

  private static CommandLine withCommands(
      CommandLine line, List<String> names, Invocation invocation) {
    for (String name : names) {
      line.addSubcommand(name, command(name, invocation));
    }
    return lenient(line);
  }

  /** Returns a command's help. */
  public static String usage(CommandLine command) {
    command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false).width(100);
    return command.getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  /** Makes it take arguments as they are typed, and a repeated flag's last value. */
  static CommandLine lenient(CommandLine line) {
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setInterpolateVariables(false);
  }

  private static CommandLine command(String name, Invocation invocation) {
    return switch (name) {
      case "list" -> of(new CatalogCommands.ListDatasets(invocation));
      case "search" -> of(new CatalogCommands.Search(invocation));
      case "info" -> of(new CatalogCommands.Info(invocation));
      case "history" -> of(new CatalogCommands.Versions(invocation));
      case "schema" -> of(new CatalogCommands.Schema(invocation));
      case "columns" -> of(new CatalogCommands.Columns(invocation));
      case "summarize" -> of(new SummarizeCommand(invocation, Temporaries.NONE));
      case "sql" -> of(new SqlCommand(invocation));
      case "shell" -> new CommandLine(new SqlShellCommand(invocation).flags().spec());
      case "pull" -> of(new CacheCommands.Pull(invocation));
      case "cache" ->
          group("Show or empty the cache.")
              .addSubcommand("status", of(new CacheCommands.Status(invocation)))
              .addSubcommand("clear", of(new CacheCommands.Clear(invocation)));
      case "mcp" -> new McpCommand(invocation).commandLine();
      case "docs" ->
          group("Read the manual.")
              .addSubcommand("list", of(new DocsCommands.ListPages(invocation)))
              .addSubcommand("show", of(new DocsCommands.Show(invocation)));
      case "feedback" ->
          group("Send a report to Queria, or say whether agents may.")
              .addSubcommand("send", of(new FeedbackCommands.Send(invocation)))
              .addSubcommand("allow", of(new FeedbackCommands.Allow(invocation)))
              .addSubcommand("disallow", of(new FeedbackCommands.Disallow(invocation)))
              .addSubcommand("status", of(new FeedbackCommands.Status(invocation)));
      case "login" -> of(new AuthCommands.LogIn(invocation));
      case "logout" -> of(new AuthCommands.Clear(invocation));
      case "auth" ->
          group("Store, show or remove a token.")
              .addSubcommand("set-token", of(new AuthCommands.SetToken(invocation)))
              .addSubcommand("status", of(new AuthCommands.Status(invocation)))
              .addSubcommand("clear", of(new AuthCommands.Clear(invocation)));
      case "completion" -> of(new Completion(invocation));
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
