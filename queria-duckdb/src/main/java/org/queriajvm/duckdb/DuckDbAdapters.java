package org.queriajvm.duckdb;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.Backend;
import org.queriajvm.duckdb.internal.StoreOptions;
import org.queriajvm.duckdb.internal.common.Threads;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.engine.process.MemoryLimit;
import org.queriajvm.duckdb.internal.store.HttpStorage;
import org.queriajvm.duckdb.internal.store.StoreConfig;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Option;
import org.queriajvm.usecase.UseCases;

/**
 * The catalog, engine and cache of the store that a user's options choose, for a front end. A
 * program that only queries wants {@link QueriaBuilder}. Beta, like {@link org.queriajvm.spi}. Not
 * safe across threads.
 */
public final class DuckDbAdapters {
  private final Environment environment;
  private final StoreOptions given = new StoreOptions();

  public DuckDbAdapters(Environment environment) {
    this.environment = environment;
  }

  /** Shortens the start of a process that is Queria's own. Call it first. */
  public static void prepareProcess() {
    DuckDb.forgoFlightRecorder();
    Threads.named("load-libraries").newThread(Backend::loadLibraries).start();
  }

  /** Starts DuckDB in the background, for a process that is about to run a statement itself. */
  public static void startEngineAhead() {
    DuckDb.openAhead();
  }

  /** Returns the options, whose values this object hears. */
  public List<Option> options() {
    return given.options();
  }

  /** Returns the arguments that choose the same store again. They never hold the token. */
  public List<String> arguments() {
    return given.arguments(environment);
  }

  /**
   * Checks the options, and opens the store without starting DuckDB.
   *
   * @param token is asked only for a store that can be sent one
   */
  public UseCases.Builder open(Supplier<Optional<String>> token) {
    return Backend.open(config(isRemote() ? token.get().orElse(null) : null)).useCases();
  }

  /**
   * Like {@link #open}, but agents' and publishers' SQL runs in child processes that can be killed.
   *
   * @param maxMemoryBytes of those processes; empty for half of the machine's
   */
  public UseCases.Builder openIsolated(
      Supplier<Optional<String>> token, OptionalLong maxMemoryBytes) {
    return Backend.openIsolated(
            config(isRemote() ? token.get().orElse(null) : null), maxMemoryBytes)
        .useCases();
  }

  /** Returns how many statements {@link #openIsolated} runs at once within that memory. */
  public static int mostStatements(OptionalLong maxMemoryBytes) {
    return (maxMemoryBytes.isPresent()
            ? new MemoryLimit(maxMemoryBytes.getAsLong())
            : MemoryLimit.ofThisMachine())
        .mostProcesses();
  }

  public Environment environment() {
    return environment;
  }

  /** Returns the value of {@code --token}. */
  public @Nullable String tokenFlag() {
    return given.token();
  }

  public boolean isDemo() {
    return config(null).demo();
  }

  /** Tells whether the store is read over HTTP. */
  public boolean isRemote() {
    StoreConfig config = config(null);
    return !config.demo() && HttpStorage.isUrl(config.location().strip());
  }

  public boolean isOffline() {
    return given.offline();
  }

  /** Returns the user's own files and folders, by dataset name. */
  public Map<String, Path> attachments() {
    return config(null).attachments();
  }

  /** Tells whether {@code --encoding} was given with no file for it to apply to. */
  public boolean hasUnusedEncoding() {
    return config(null).encoding() != null && attachments().isEmpty();
  }

  private StoreConfig config(@Nullable String token) {
    return given.toConfig(token, environment);
  }
}
