package org.queriajvm.cli.internal.setup;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.queriajvm.spi.text.JsonText;
import org.queriajvm.spi.text.Shell;

/** A program that uses MCP servers, and the form in which it is told of one. */
public enum McpClient {
  CLAUDE_DESKTOP,
  CLAUDE_CODE,
  CURSOR,
  VSCODE,
  CODEX;

  /** Holds the token of a server that runs over HTTP. */
  public static final String TOKEN_VARIABLE = "QUERIA_HTTP_TOKEN";

  private static final String TOML_TABLE = "[mcp_servers.queria]\n";

  /** Codex's own limits, 10 and 60 seconds, are shorter than a first start and a long query. */
  private static final String TOML_LIMITS = "startup_timeout_sec = 60\ntool_timeout_sec = %d\n";

  public static Optional<McpClient> named(String name) {
    return Stream.of(values()).filter(client -> client.id().equalsIgnoreCase(name)).findFirst();
  }

  public static List<String> ids() {
    return Stream.of(values()).map(McpClient::id).toList();
  }

  private String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Tells whether it takes {@code ${NAME}} in its settings for a variable, with no escape. */
  public boolean expandsVariables() {
    return this == CLAUDE_CODE || this == CURSOR || this == VSCODE;
  }

  /** Says where the configuration goes, on the system that {@code os.name} calls {@code system}. */
  public String destination(String system) {
    boolean windows = system.startsWith("Windows");
    String home = windows ? "%USERPROFILE%\\" : "~/";
    String slash = windows ? "\\" : "/";
    return switch (this) {
      case CLAUDE_DESKTOP ->
          "Merge this into "
              + (windows
                  ? "%APPDATA%"
                  : system.startsWith("Mac") ? "~/Library/Application Support" : "~/.config")
              + String.join(slash, "", "Claude", "claude_desktop_config.json")
              + ", which Settings > Developer > Edit Config opens. Then quit Claude and start it again.";
      case CLAUDE_CODE ->
          "Run this"
              + (windows ? " in PowerShell" : "")
              + ". It adds the server for all your projects, in "
              + home
              + ".claude.json.";
      case CURSOR ->
          "Merge this into %1$s.cursor%2$smcp.json, or into .cursor%2$smcp.json for one project."
              .formatted(home, slash);
      case VSCODE ->
          "Merge this into the file that the command \"MCP: Open User Configuration\" opens, or into"
              + " .vscode%smcp.json for one workspace.".formatted(slash);
      case CODEX -> "Add this to %s.codex%sconfig.toml.".formatted(home, slash);
    };
  }

  /** Returns the configuration with which the client starts the server itself. */
  public String starting(ServerCommand server, long callSeconds, Shell shell) {
    Map<String, Object> entry = new LinkedHashMap<>();
    if (this != CLAUDE_DESKTOP) {
      entry.put("type", "stdio");
    }
    entry.put("command", server.program());
    entry.put("args", server.arguments());
    if (!server.variables().isEmpty()) {
      entry.put("env", server.variables());
    }
    return switch (this) {
      case CLAUDE_DESKTOP, CURSOR -> json(Map.of("mcpServers", Map.of("queria", entry)), "");
      case VSCODE -> json(Map.of("servers", Map.of("queria", entry)), "");
      case CLAUDE_CODE -> {
        // --env takes any number of words, so the server's name must not come right after it.
        List<String> words = new ArrayList<>();
        server
            .variables()
            .forEach((name, text) -> words.addAll(List.of("--env", name + "=" + text)));
        words.addAll(List.of("--transport", "stdio", "queria", "--"));
        words.addAll(server.words());
        yield claudeAdd(words, shell);
      }
      case CODEX ->
          TOML_TABLE
              + toml(Map.of("command", server.program()))
              + toml(Map.of("args", server.arguments()))
              + TOML_LIMITS.formatted(callSeconds)
              + (server.variables().isEmpty()
                  ? ""
                  : "\n[mcp_servers.queria.env]\n" + toml(server.variables()));
    };
  }

  /** Returns the configuration for a server that is running, if the client has a form for one. */
  public Optional<String> connecting(URI url, boolean withToken, long callSeconds, Shell shell) {
    Map<String, Object> entry = new LinkedHashMap<>();
    if (this == VSCODE) {
      entry.put("type", "http");
    }
    entry.put("url", url.toString());
    if (withToken && this == CODEX) {
      entry.put("bearer_token_env_var", TOKEN_VARIABLE);
    } else if (withToken) {
      entry.put("headers", Map.of("Authorization", "Bearer ${env:" + TOKEN_VARIABLE + "}"));
    }
    return switch (this) {
      case CLAUDE_DESKTOP -> Optional.empty();
      case CURSOR -> Optional.of(json(Map.of("mcpServers", Map.of("queria", entry)), ""));
      case VSCODE -> Optional.of(json(Map.of("servers", Map.of("queria", entry)), ""));
      case CODEX -> Optional.of(TOML_TABLE + toml(entry) + TOML_LIMITS.formatted(callSeconds));
      case CLAUDE_CODE -> {
        List<String> words = new ArrayList<>(List.of("--transport", "http", "queria", url + ""));
        if (withToken) {
          words.addAll(List.of("--header", "Authorization: Bearer ${" + TOKEN_VARIABLE + "}"));
        }
        yield Optional.of(claudeAdd(words, shell));
      }
    };
  }

  private static String claudeAdd(List<String> words, Shell shell) {
    return "claude mcp add --scope user " + words.stream().map(shell::quote).collect(joining(" "));
  }

  /** Gives each field a line, and keeps a list on one. */
  private static String json(Object value, String indent) {
    if (value instanceof List<?> items) {
      return items.stream().map(JsonText::of).collect(joining(", ", "[", "]"));
    }
    String deeper = indent + "  ";
    return value instanceof Map<?, ?> fields
        ? fields.entrySet().stream()
            .map(
                field ->
                    deeper + JsonText.of(field.getKey()) + ": " + json(field.getValue(), deeper))
            .collect(joining(",\n", "{\n", "\n" + indent + "}"))
        : JsonText.of(value);
  }

  /** Our JSON strings, and lists of them, are also TOML. */
  private static String toml(Map<String, ?> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + " = " + json(field.getValue(), "") + "\n")
        .collect(joining());
  }
}
