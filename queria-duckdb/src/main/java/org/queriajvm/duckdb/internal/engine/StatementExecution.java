package org.queriajvm.duckdb.internal.engine;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.engine.fetch.Fetcher;
import org.queriajvm.duckdb.internal.engine.workspace.EngineSession;
import org.queriajvm.duckdb.internal.engine.workspace.FileAccess;
import org.queriajvm.duckdb.internal.engine.workspace.TableSource;
import org.queriajvm.duckdb.internal.engine.workspace.WorkspaceKind;
import org.queriajvm.duckdb.internal.engine.workspace.Workspaces;
import org.queriajvm.duckdb.internal.guard.Author;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.parameter.BoundParameters;
import org.queriajvm.duckdb.internal.guard.parameter.TextTyping;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.duckdb.internal.plan.Reads;
import org.queriajvm.spi.SqlRequest;
import org.queriajvm.spi.TempPath;
import org.queriajvm.spi.TemporaryObject;

/**
 * Plans a checked statement, fetches what it reads and runs it. Where the engine reports a missing
 * or damaged piece, this fetches again and tries again. Holds its session and files until closed.
 */
final class StatementExecution implements AutoCloseable {
  /** What is wanted of the statement. */
  @FunctionalInterface
  interface Goal<T> {
    /** With {@code mayFallShort}, the statement can still fail for want of a chunk. */
    T reach(StatementAttempt attempt, boolean mayFallShort) throws SQLException;
  }

  private enum Need {
    FIRST_FETCH,
    WIDER_FETCH,
    NOTHING
  }

  private CheckedStatement statement;
  private final SqlRequest request;
  private final Workspaces workspaces;
  private final EngineFailures failures;
  private final EngineClock clock;
  private final WorkspaceKind kind;
  private final Fetcher fetcher;
  private Need need = Need.FIRST_FETCH;
  private boolean typed;
  private @Nullable TempPath written;
  private @Nullable StatementAttempt latest;

  StatementExecution(
      CheckedStatement statement,
      SqlRequest request,
      @Nullable Store store,
      Workspaces workspaces,
      EngineFailures failures,
      StatementLimits limits) {
    this.statement = statement;
    this.request = request;
    this.workspaces = workspaces;
    this.failures = failures;
    clock = limits.clock();
    kind = statement.author() == Author.AGENT ? WorkspaceKind.AGENT : WorkspaceKind.ANALYST;
    fetcher =
        new Fetcher(
            store,
            statement.binding().tables(),
            limits.downloadLimit(),
            clock.context(),
            () -> workspaces.shared(kind, statement.binding(), clock));
  }

  /** Fetches enough for a first try. */
  void fetch() {
    boolean unused = afterFetching(() -> true);
  }

  /** {@code outputs} are the files that the goal may write. */
  <T> T run(List<Path> outputs, Goal<T> goal) {
    return afterFetching(
        () -> {
          StatementAttempt attempt =
              begin(kind, fetcher.source(), outputs, fetcher.hasPrunedTables());
          attempt.session().becomeReadOnly();
          return goal.reach(attempt, fetcher.mayFallShort());
        });
  }

  /** Like {@link #run}, for a goal that writes the temporary table in {@code rows}. */
  <T> T runInto(TempPath rows, Goal<T> goal) {
    written = rows;
    return afterFetching(
        () ->
            goal.reach(
                begin(kind, fetcher.source(), List.of(), /* alone= */ true),
                fetcher.mayFallShort()));
  }

  /** Reaches a goal that needs the tables' columns and none of their rows. */
  <T> T onStandIns(Goal<T> goal) {
    need = Need.NOTHING;
    return afterFetching(() -> goal.reach(beginPlanning(), /* mayFallShort= */ false));
  }

  private <T> T afterFetching(EngineClock.Action<T> step) {
    while (true) {
      try {
        typeParameters();
        fetchAsNeeded();
        return step.run();
      } catch (SQLException e) {
        endSession();
        if (fetcher.explains(e)) {
          need = Need.WIDER_FETCH;
        } else if (fetcher.repairs(e) && !statement.readsPipe()) {
          need = Need.FIRST_FETCH;
        } else {
          throw failures.of(e, latest, clock.context());
        }
      } catch (QueriaException e) {
        endSession();
        if (!fetcher.repairs(e) || statement.readsPipe()) {
          throw e;
        }
        need = Need.FIRST_FETCH;
      }
    }
  }

  private void typeParameters() throws SQLException {
    BoundParameters given = statement.parameters();
    if (typed || !TextTyping.isNeeded(given)) {
      return;
    }
    if (statement.readsPipe()) {
      statement = statement.with(TextTyping.unrounded(given));
    } else {
      StatementAttempt planning = beginPlanning();
      statement =
          statement.with(
              TextTyping.settled(given, statement.syntax().parsedText(), planning.session().sql()));
      endSession();
    }
    typed = true;
  }

  private void fetchAsNeeded() throws SQLException {
    if (need == Need.NOTHING) {
      return;
    }
    if (statement.readsPipe()) {
      fetcher.fetchEverything();
    } else if (need == Need.WIDER_FETCH && fetcher.hasPlan()) {
      fetcher.widen();
    } else if (need == Need.FIRST_FETCH && fetcher.hasManyFiles()) {
      Reads reads = plan();
      fetcher.prune(reads);
      if (!fetcher.holdIfOpen()) {
        fetcher.fetch(reads);
      }
    } else if (need == Need.WIDER_FETCH || !fetcher.holdIfOpen()) {
      fetcher.fetch(plan());
    }
    need = Need.NOTHING;
  }

  /**
   * Closes this after a failure among the rows. The statement cannot start over then, but its next
   * run finds sound files.
   */
  QueriaException failure(SQLException cause) {
    try {
      endSession();
      return fetcher.repairs(cause)
          ? new QueriaException(
              ErrorCode.BAD_DATA,
              "A cached file was damaged, and has been replaced. Run the statement again.",
              cause)
          : failures.of(cause, latest, clock.context());
    } finally {
      close();
    }
  }

  /** Binds the statement on stand-ins, so that a mistake in it downloads nothing. */
  private Reads plan() throws SQLException {
    Binding binding = statement.binding();
    StatementAttempt planning = beginPlanning();
    Reads guess = Reads.ofNamedColumns(statement.text().query(), binding);
    String parsed = statement.parameters().insertedIn(statement.syntax().parsedText());
    Reads reads;
    if (statement.syntax().hasOpenPivot()) {
      reads =
          Reads.planned(parsed, binding, planning.session().sql())
              .map(copy -> copy.asGuessOver(guess))
              .orElse(guess);
    } else {
      String query = planning.bind();
      reads =
          statement.text().runs()
              ? Reads.planned(
                      statement.text().explain() == null ? query : parsed,
                      binding,
                      planning.session().sql())
                  .orElse(guess)
              : Reads.footersOnly(binding);
    }
    endSession();
    return reads.unlessTimedBy(statement.texts());
  }

  private StatementAttempt beginPlanning() throws SQLException {
    return begin(WorkspaceKind.PLANNING, TableSource.STAND_INS, List.of(), /* alone= */ false);
  }

  private StatementAttempt begin(
      WorkspaceKind as, TableSource source, List<Path> outputs, boolean alone) throws SQLException {
    Binding listed = statement.listed();
    boolean planning = as == WorkspaceKind.PLANNING;
    List<Path> folders =
        planning ? List.of() : TemporarySql.folders(statement.temporaries(), written);
    EngineSession session =
        alone
                || listed != null
                || statement.readsLocalFiles()
                || !outputs.isEmpty()
                || !folders.isEmpty()
            ? workspaces.single(
                as,
                requireNonNullElse(listed, statement.binding()),
                new FileAccess(statement.readsLocalFiles(), outputs, folders),
                clock)
            : workspaces.shared(as, statement.binding(), clock);
    StatementAttempt attempt = new StatementAttempt(statement, session, request);
    latest = attempt;
    session.createFunctionsFor(statement.text().query());
    for (String assignment : statement.parameters().assignments()) {
      session.sql().execute(assignment);
    }
    if (listed == null) {
      session.create(statement.binding(), source);
    } else {
      Listings.create(session, statement, listed, source);
    }
    for (TemporaryObject object : statement.temporaries()) {
      TemporarySql.create(session, object, planning, written);
    }
    if (listed != null && statement.author() == Author.ANALYST) {
      for (TemporaryObject object : request.temporaries().all()) {
        if (!statement.temporaries().contains(object)) {
          TemporarySql.createStandIn(session, object);
        }
      }
    }
    return attempt;
  }

  private void endSession() {
    if (latest != null) {
      latest.session().close();
    }
  }

  @Override
  public void close() {
    endSession();
    fetcher.close();
  }
}
