package org.queriajvm.duckdb.internal.engine;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.queriajvm.Call;
import org.queriajvm.QueriaException;
import org.queriajvm.Rows;
import org.queriajvm.Source;
import org.queriajvm.duckdb.internal.cache.download.Downloader;
import org.queriajvm.duckdb.internal.common.DeepStack;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.engine.catalog.Describer;
import org.queriajvm.duckdb.internal.engine.workspace.Workspaces;
import org.queriajvm.duckdb.internal.guard.Author;
import org.queriajvm.duckdb.internal.guard.Parser;
import org.queriajvm.duckdb.internal.guard.Refusals;
import org.queriajvm.duckdb.internal.guard.StatementText;
import org.queriajvm.duckdb.internal.guard.names.Datasets;
import org.queriajvm.duckdb.internal.guard.names.Mount;
import org.queriajvm.duckdb.internal.guard.outline.Outliner;
import org.queriajvm.duckdb.internal.lake.published.Dataset;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Caller;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.Outline;
import org.queriajvm.spi.SqlEngine;
import org.queriajvm.spi.SqlRequest;
import org.queriajvm.spi.TemporaryChange;
import org.queriajvm.spi.TemporaryObject;

/**
 * Takes a statement one way: check it, plan it, fetch what it reads, run it, read its rows. All
 * that describes the result is gathered before it runs, so that a call never needs two engines.
 */
public final class DuckDbEngine implements SqlEngine {
  /** What is wanted of a statement whose data is at hand. */
  @FunctionalInterface
  private interface Reading<T> {
    T read(StatementExecution execution, List<Source> sources);
  }

  private final Datasets datasets;
  private final Parser parser;
  private final Workspaces workspaces;
  private final Describer describer;
  private final StatementChecker checker;
  private final EngineFailures failures;

  public DuckDbEngine(
      Datasets datasets,
      Parser parser,
      Workspaces workspaces,
      Describer describer,
      Catalog catalog) {
    this.datasets = datasets;
    this.parser = parser;
    this.workspaces = workspaces;
    this.describer = describer;
    NameHints hints = new NameHints(datasets, describer, catalog);
    checker = new StatementChecker(datasets, parser, hints);
    failures = new EngineFailures(hints);
  }

  @Override
  public Rows open(SqlRequest request, CallContext context) {
    return run(request, context, (execution, sources) -> rows(execution, sources, context));
  }

  @Override
  public Exported exportParquet(SqlRequest request, Path file, CallContext context) {
    Path target = file.toAbsolutePath();
    return run(
        request,
        context,
        (execution, sources) -> {
          try (execution) {
            long rows =
                execution.run(
                    List.of(target), (attempt, mayFallShort) -> attempt.exportParquet(target));
            return new Exported(rows, sources, context.notes());
          }
        });
  }

  @Override
  public TemporaryChange.Made make(
      SqlRequest request, TemporaryChange change, CallContext context) {
    if (request.caller() != Caller.ANALYST) {
      throw Refusals.of("A temporary object", Refusals.Cause.CHANGES_DATA, Author.AGENT);
    }
    TemporaryMaker maker = new TemporaryMaker(change, request.temporaries());
    if (change.action().kind() == TemporaryObject.Kind.TABLE) {
      return run(
          request, context, (execution, sources) -> maker.table(execution, sources, workspaces));
    }
    StatementLimits limits = StatementLimits.of(request.limits(), context);
    return DeepStack.call(
        context,
        () -> {
          CheckedStatement statement = checker.check(request, limits.clock());
          maker.checkDefinition(statement, request, parser, limits.clock());
          return maker.definition(
              execution(statement, request, limits), sources(statement, context));
        });
  }

  /** A temporary table is cited as what it was made from. */
  private List<Source> sources(CheckedStatement statement, CallContext context) {
    // Keyed by value, since a record's own hashCode is slow to link and every command would wait.
    Map<List<?>, Source> distinct = new LinkedHashMap<>();
    Stream.concat(
            describer.sources(statement.binding(), context).stream(),
            statement.temporaries().stream().flatMap(object -> object.sources().stream()))
        .forEach(
            source ->
                distinct.putIfAbsent(
                    Arrays.asList(
                        source.name(),
                        source.version(),
                        source.licenses(),
                        source.sourceUrl(),
                        source.credit()),
                    source));
    return List.copyOf(distinct.values());
  }

  /** A failure may bring another version of a dataset, on which the statement starts over. */
  private <T> T run(SqlRequest request, CallContext context, Reading<T> reading) {
    StatementLimits limits = StatementLimits.of(request.limits(), context);
    return DeepStack.call(
        context,
        () -> {
          CheckedStatement statement = checker.check(request, limits.clock());
          try {
            return fetchAndRead(statement, request, limits, reading);
          } catch (QueriaException e) {
            List<Dataset> used = statement.binding().used().stream().map(Mount::dataset).toList();
            if (statement.readsPipe()
                || !(datasets.haveChanged(used, e, context) || Downloader.isFileChange(e))) {
              throw e;
            }
            return fetchAndRead(checker.check(request, limits.clock()), request, limits, reading);
          }
        });
  }

  private <T> T fetchAndRead(
      CheckedStatement statement, SqlRequest request, StatementLimits limits, Reading<T> reading) {
    StatementExecution execution = execution(statement, request, limits);
    try {
      execution.fetch();
      statement.binding().readingNotes().stream()
          .map(limits.context().advice()::aboutFile)
          .forEach(limits.context()::note);
      return reading.read(execution, sources(statement, limits.context()));
    } catch (RuntimeException | Error e) {
      execution.close();
      throw e;
    }
  }

  private StatementExecution execution(
      CheckedStatement statement, SqlRequest request, StatementLimits limits) {
    return new StatementExecution(
        statement, request, datasets.store().orElse(null), workspaces, failures, limits);
  }

  private static Rows rows(
      StatementExecution execution, List<Source> sources, CallContext context) {
    return new StatementRows(
        execution, execution.run(List.of(), StatementAttempt::start), sources, context);
  }

  @Override
  public Optional<Outline> outline(SqlRequest request, CallContext context) {
    EngineClock clock = StatementLimits.of(request.limits(), context).clock();
    return DeepStack.call(
        context,
        () -> {
          CheckedStatement statement = checker.check(request, clock);
          if (statement.text().explain() != null || statement.readsPipe()) {
            return Optional.empty();
          }
          Outliner outliner =
              new Outliner(
                  statement.binding(),
                  table -> describer.table(table, context),
                  view ->
                      parser.parse(
                          StatementText.of(view, Author.PUBLISHER), Author.PUBLISHER, clock));
          return Optional.of(
              outliner.outline(
                  statement.syntax(), statement.text().query(), statement.readsLocalFiles()));
        });
  }

  @Override
  public void warmUp() {
    try (Rows rows =
        open(
            SqlRequest.of("SELECT 1, current_date").withRowLimit(OptionalInt.of(1)),
            new CallContext(new Call()))) {
      rows.next();
    } catch (QueriaException e) {
      // The first real statement meets the same failure and reports it.
    }
  }

  @Override
  public void close() {
    workspaces.close();
  }
}
