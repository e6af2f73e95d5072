package org.queriajvm.cli.internal.command;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.queriajvm.cli.internal.setup.Installation;
import org.queriajvm.cli.internal.setup.McpClient;
import org.queriajvm.cli.internal.setup.ServerCommand;
import org.queriajvm.mcp.McpServerBuilder;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.text.Shell;
import org.queriajvm.usecase.feedback.Credentials;

/** Prints what a client needs to start the server, or to reach it. */
final class McpConfigCommand implements Subcommand {
  /** A client seldom has the shell's variables, and the server should act as it does here. */
  private static final List<String> FOLDERS =
      List.of("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME");

  private static final List<String> SETTINGS =
      List.of(
          "QUERIA_CACHE_LIMIT",
          "QUERIA_EXTENSION_REPOSITORY",
          "QUERIA_API_URL",
          "QUERIA_FEEDBACK_URL",
          "HTTPS_PROXY",
          "HTTP_PROXY",
          "ALL_PROXY",
          "NO_PROXY");

  /** The client should wait a little longer than the server, whose refusal says what to do. */
  private static final long MARGIN_SECONDS = 10;

  private final Invocation invocation;
  private final McpServerBuilder server;
  private final Environment environment;
  private final List<String> notes = new ArrayList<>();
  private String clientName = "";

  McpConfigCommand(Invocation invocation, McpServerBuilder server) {
    this.invocation = invocation;
    this.server = server;
    environment = invocation.store().environment();
  }

  @Override
  public Flags flags() {
    return new Flags(this, "Print a client's configuration for this server. It edits nothing.")
        .argument("CLIENT", "1", String.join(", ", McpClient.ids()) + ".", id -> clientName = id)
        .options(server.options())
        .options(server.httpOptions());
  }

  @Override
  public void run() {
    McpClient client =
        McpClient.named(clientName)
            .orElseThrow(
                () ->
                    new UsageException(
                        "Name one of these clients: " + String.join(", ", McpClient.ids()) + "."));
    List<String> arguments = new ArrayList<>(List.of("mcp"));
    arguments.addAll(server.arguments(environment));
    // A mistake would otherwise show only in the client's log.
    invocation.store().openIsolated(Optional::empty, server.maxMemoryBytes()).build().close();
    arguments.addAll(invocation.store().arguments());
    arguments.addAll(invocation.debug() ? List.of("--debug") : List.of());
    String configuration =
        server.url().isPresent()
            ? connecting(client, server.url().get())
            : starting(client, arguments);
    if (holdsCredential(configuration)) {
      throw new UsageException(
          "A flag holds what looks like a token, so nothing is printed. Take it out, and store it with: queria auth set-token");
    }
    invocation.terminal().print(configuration);
    invocation.terminal().tell(client.destination(System.getProperty("os.name")));
    notes.forEach(note -> invocation.terminal().tell("note: " + note));
  }

  private String connecting(McpClient client, URI url) {
    notes.add(
        "The client does not start this server. Run the same command without 'config "
            + clientName
            + "'."
            + (server.needsToken()
                ? " Set " + McpClient.TOKEN_VARIABLE + " to its token where the client runs."
                : "")
            + (url.getScheme().equals("https")
                ? " The URL is that of a TLS proxy. With none, write http:// and the port."
                : ""));
    return client
        .connecting(url, server.needsToken(), callSeconds(), Shell.ofThisSystem())
        .orElseThrow(
            () ->
                new UsageException(
                    "Claude Desktop's configuration takes no URL. Leave out --http, and it starts the server itself."));
  }

  private String starting(McpClient client, List<String> arguments) {
    ServerCommand command =
        Installation.ofThisProcess().command(arguments, variables(), environment);
    Stream<String> texts =
        Stream.concat(command.words().stream(), command.variables().values().stream());
    if (texts.anyMatch(
        text ->
            text.matches("(?s).*\\p{Cc}.*")
                || (client.expandsVariables() && text.contains("${")))) {
      throw new UsageException(
          "A path or value has a control character or ${ in it, which the client would not pass on as it is. Rename it.");
    }
    if (!givenTokens().isEmpty()) {
      notes.add("Your token is left out. For the server to use it, run: queria auth set-token");
    }
    return client.starting(command, callSeconds(), Shell.ofThisSystem());
  }

  private long callSeconds() {
    return server.timeout().toSeconds() + MARGIN_SECONDS;
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String name : FOLDERS) {
      environment
          .find(name)
          .ifPresent(path -> variables.put(name, new File(path).getAbsolutePath()));
    }
    for (String name : SETTINGS) {
      String spelt = name.toLowerCase(Locale.ROOT);
      spelt = name.endsWith("_PROXY") && environment.find(spelt).isPresent() ? spelt : name;
      String value = environment.find(spelt).orElse(null);
      if (value != null && (value.matches("(?s).*[@?].*") || holdsCredential(value))) {
        notes.add(spelt + " is left out, since it may hold a secret. Add it to the variables.");
      } else if (value != null) {
        boolean folder = name.endsWith("_REPOSITORY") && !value.contains("://");
        variables.put(spelt, folder ? new File(value).getAbsolutePath() : value);
      }
    }
    if (environment.find("QUERIA_JAVA_OPTS").isPresent()) {
      notes.add("QUERIA_JAVA_OPTS is left out. Add it to the variables if the server needs it.");
    }
    return variables;
  }

  private List<String> givenTokens() {
    return Stream.concat(
            Stream.ofNullable(invocation.store().tokenFlag()),
            environment.find("QUERIA_TOKEN").stream())
        .toList();
  }

  private boolean holdsCredential(String text) {
    List<String> secrets = new ArrayList<>(givenTokens());
    environment.find(McpClient.TOKEN_VARIABLE).ifPresent(secrets::add);
    invocation.account().token().ifPresent(secrets::add);
    return Credentials.find(text, secrets).isPresent();
  }
}
