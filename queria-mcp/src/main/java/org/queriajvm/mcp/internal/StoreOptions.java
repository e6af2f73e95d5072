package org.queriajvm.mcp.internal;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.config.StoreConfig;
import org.queriajvm.feedback.internal.Auth;
import org.queriajvm.internal.model.Environment;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * The flags that every command takes. Mix them into the top command only: subcommands inherit them
 * and write to this same object. A switch states its default, or a second use would turn it off.
 */
public final class StoreOptions {
  private final Set<String> attachments = new LinkedHashSet<>();

  @Option(
      names = "--storage-url",
      paramLabel = "URL|DIR",
      scope = ScopeType.INHERIT,
      description =
          "The store to read. Default: QUERIA_STORAGE_URL, else "
              + StoreConfig.DEFAULT_STORAGE
              + ".")
  @Nullable String storageUrl;

  @Option(
      names = "--demo",
      defaultValue = "false",
      scope = ScopeType.INHERIT,
      description = "Read the small datasets that ship with this program. Needs no network.")
  boolean demo;

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      scope = ScopeType.INHERIT,
      description = "An API token. Default: QUERIA_TOKEN, else the config file.")
  @Nullable String token;

  @Option(
      names = "--offline",
      defaultValue = "false",
      scope = ScopeType.INHERIT,
      description = "Answer from the cache and make no request.")
  boolean offline;

  @Option(
      names = "--refresh",
      defaultValue = "false",
      scope = ScopeType.INHERIT,
      description = "Look for new versions of datasets now.")
  boolean refresh;

  @Option(
      names = "--attach",
      paramLabel = "NAME=PATH",
      scope = ScopeType.INHERIT,
      description = "Make a file or folder of yours a read-only dataset. Repeatable.")
  void attach(List<String> givenToOneCommand) {
    // A field would lose those that came before the subcommand.
    attachments.addAll(givenToOneCommand);
  }

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "The encoding of attached text files, such as cp932. Default: UTF-8.")
  @Nullable String encoding;

  @Option(
      names = "--debug",
      defaultValue = "false",
      scope = ScopeType.INHERIT,
      description = "Print a stack trace with each error.")
  boolean debug;

  @Option(
      names = "--version",
      versionHelp = true,
      scope = ScopeType.INHERIT,
      description = "Print the version and exit.")
  boolean version;

  public boolean debug() {
    return debug;
  }

  public boolean offline() {
    return offline;
  }

  /** Returns the user's token and its sources, {@code --token} among them. */
  public Auth auth(Environment environment) {
    return new Auth(environment, token);
  }

  /** Checks the flags. The config file is read only for a store that can be sent a token. */
  public StoreConfig toConfig(Environment environment) {
    if (demo && storageUrl != null) {
      throw invalid("--demo and --storage-url each choose the store. Give only one of them.");
    }
    if (offline && refresh) {
      throw invalid("--refresh needs the network, which --offline forbids. Give only one of them.");
    }
    if (storageUrl != null && storageUrl.isBlank()) {
      throw invalid("--storage-url is empty. Give a folder or an http(s) URL.");
    }
    StoreConfig anonymous = config(null, environment);
    return isRemote(anonymous)
        ? config(auth(environment).token().orElse(null), environment)
        : anonymous;
  }

  /** A server's exit shows in a client as no more than "failed", so it goes on without the file. */
  StoreConfig toServerConfig(Environment environment, Consumer<String> warn) {
    try {
      return toConfig(environment);
    } catch (QueriaException e) {
      if (e.code() != ErrorCode.IO_ERROR) {
        throw e;
      }
      warn.accept(e.getMessage() + " Going on without a token.");
      return config(null, environment);
    }
  }

  static boolean isRemote(StoreConfig config) {
    return !config.demo() && config.location().strip().matches("(?is)https?://.*");
  }

  private StoreConfig config(@Nullable String token, Environment environment) {
    return new StoreConfig(
        storageUrl,
        demo,
        token,
        offline,
        refresh,
        attachedPaths(environment),
        encoding,
        environment);
  }

  private Map<String, Path> attachedPaths(Environment environment) {
    Map<String, Path> paths = new LinkedHashMap<>();
    for (String attachment : attachments) {
      String[] parts = attachment.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
        throw invalid(
            "--attach takes NAME=PATH, such as shops=./shops.csv, but got '" + attachment + "'.");
      }
      String name = parts[0].strip();
      if (paths.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
        throw invalid("--attach names '" + name + "' twice. Give each its own name.");
      }
      paths.put(name, path(parts[1], environment));
    }
    return Collections.unmodifiableMap(paths);
  }

  private static Path path(String typed, Environment environment) {
    try {
      // No shell expands a tilde in an MCP client's settings, and most leave one after "=".
      return typed.startsWith("~/")
          ? Path.of(
              environment.find("HOME").orElse(System.getProperty("user.home")), typed.substring(2))
          : Path.of(typed);
    } catch (InvalidPathException e) {
      throw invalid(
          "--attach cannot use the path '"
              + typed
              + "': "
              + e.getReason()
              + ". If it is not ASCII, run with a UTF-8 locale, such as LC_ALL=C.UTF-8.");
    }
  }

  private static QueriaException invalid(String message) {
    return new QueriaException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
