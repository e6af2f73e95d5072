package org.queriajvm.internal.checks;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.queriajvm.Call;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.Rows;
import org.queriajvm.Source;
import org.queriajvm.internal.totals.Sample;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.FactStore;
import org.queriajvm.spi.Limits;
import org.queriajvm.spi.Outline;
import org.queriajvm.spi.SqlEngine;
import org.queriajvm.spi.SqlRequest;

/**
 * Runs the statements of one round of checks: as the caller, on the versions that the caller's
 * statement read, and within one allowance of time and download. For one thread.
 */
final class Probes implements AutoCloseable {
  private static final long LEAST_BYTES = 1_000_000;

  /** Left of the caller's own time limit, for the answer to go out. */
  private static final Duration MARGIN = Duration.ofMillis(300);

  /** For what a busy machine left undone, on the data at hand. */
  private static final Duration OVERTIME = Duration.ofSeconds(2);

  private final SqlEngine engine;
  private final FactStore facts;
  private final SqlRequest request;
  private final List<Source> versions;
  private final CallContext caller;
  private final CallContext context;
  private final Instant deadline;
  private final Runnable unlink;
  private final CompletableFuture<Boolean> timer = new CompletableFuture<>();
  private final Map<String, List<List<String>>> answers = new HashMap<>();
  private @Nullable Probes overtime;
  private long bytes;
  private int refusals;
  private int lateSteps;
  private boolean ran;
  private boolean learnt;
  private boolean cutShort;

  Probes(
      SqlEngine engine,
      FactStore facts,
      SqlRequest request,
      List<Source> versions,
      CallContext caller,
      Duration time) {
    this.engine = engine;
    this.facts = facts;
    this.request = request;
    this.versions = versions;
    this.caller = caller;
    Instant own = Instant.now().plus(time);
    deadline = caller.deadline().map(limit -> limit.minus(MARGIN)).filter(own::isAfter).orElse(own);
    Limits limits = request.limits();
    long fetched = caller.downloadedBytes();
    long left = limits == null ? Long.MAX_VALUE : limits.maxDownloadBytes() - fetched;
    bytes = Math.min(left, Math.max(LEAST_BYTES, fetched / 10));
    Call call = new Call();
    context = new CallContext(call);
    context.limitTo(timeLeft());
    unlink = caller.call().whenCancelled(call::cancel);
    CompletableFuture<?> unused =
        timer
            .completeOnTimeout(true, timeLeft().toMillis(), TimeUnit.MILLISECONDS)
            .thenAccept(
                late -> {
                  if (late) {
                    call.cancel();
                  }
                });
  }

  /** Returns nothing where the step fails: a check never fails a statement. */
  <T> Optional<T> attempt(Supplier<Optional<T>> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      lateSteps += isOutOfTime() ? 1 : 0;
      cutShort |= e instanceof QueriaException failure && failure.code() != ErrorCode.SQL_ERROR;
      return Optional.empty();
    }
  }

  /** Attempts a quick step, if need be after the time is up, and then on the data at hand alone. */
  <T> Optional<T> insist(Function<Probes, Optional<T>> step) {
    Optional<T> inTime = attempt(() -> step.apply(this));
    if (inTime.isPresent() || !isOutOfTime()) {
      return inTime;
    }
    cutShort = true;
    if (overtime == null) {
      overtime = new Probes(engine, facts, request, versions, caller, OVERTIME);
      overtime.bytes = 0;
    }
    Probes late = overtime;
    return late.attempt(() -> step.apply(late));
  }

  /** Runs a check, and returns nothing if it found nothing but had to leave out a step for time. */
  Optional<List<Finding>> finish(Function<Probes, List<Finding>> check) {
    int before = lateSteps;
    List<Finding> found = attempt(() -> Optional.of(check.apply(this))).orElse(List.of());
    return found.isEmpty() && lateSteps > before ? Optional.empty() : Optional.of(found);
  }

  /** Tells whether even the steps that were insisted on ran out of time. */
  boolean isOutOfOvertime() {
    return overtime != null && overtime.isOutOfTime();
  }

  /** Tells whether some step lacked time, data or the network, so that more may be found later. */
  boolean wasCutShort() {
    return cutShort;
  }

  /** Tells whether time ran out with nothing gained that would speed up another try. */
  boolean wouldEndAlike() {
    return !Instant.now().isBefore(deadline.minusMillis(10))
        && !isOutOfOvertime()
        && !learnt
        && context.downloadedBytes() == 0;
  }

  boolean haveRun() {
    return ran;
  }

  boolean isOutOfTime() {
    return context.call().isCancelled() || !Instant.now().isBefore(deadline.minusMillis(10));
  }

  Optional<Outline> outline(String sql) {
    return engine.outline(limited(sql), context);
  }

  /** Returns all rows, with each value as text. */
  List<List<String>> rows(String sql) {
    List<List<String>> known = answers.get(sql);
    if (known != null) {
      return known;
    }
    List<List<String>> all = new ArrayList<>();
    try (Rows rows = open(limited(sql))) {
      rows.forEachRemaining(
          row ->
              all.add(
                  row.stream()
                      .map(value -> value == null ? Sample.NULL : value.toString())
                      .toList()));
    }
    answers.put(sql, all);
    return all;
  }

  List<String> row(String sql) {
    return rows(sql).get(0);
  }

  boolean hasRows(String sql) {
    return !rows(sql + " LIMIT 1").isEmpty();
  }

  /** Runs a statement as far as its first row, and tells whether it seems to have found nothing. */
  boolean seemsEmpty(String sql) {
    try (Rows rows = open(limited(sql).withRowLimit(OptionalInt.of(1)))) {
      return !rows.hasNext() || StatementChecks.seemsEmpty(rows.next());
    } catch (QueriaException e) {
      // The engine binds a statement before it fetches anything, so this one is sound.
      if (isOverAllowance(e)) {
        return false;
      }
      throw e;
    }
  }

  /** Learns something once. The key must name the versions that it holds for. */
  List<List<String>> fact(String key, Supplier<List<List<String>>> learn) {
    return facts
        .recall(key)
        .orElseGet(
            () -> {
              List<List<String>> fact = fetchingOnce(key, learn);
              facts.keep(key, fact);
              learnt = true;
              return fact;
            });
  }

  /**
   * Runs a step that may fetch. Once it has proved to need more than the allowance, later tries use
   * only the data at hand, unless their allowance is much larger: each would else spend it anew.
   */
  <T> T fetchingOnce(String key, Supplier<T> step) {
    String mark = "over allowance " + key;
    long allowed = bytes;
    long refusedAt = facts.recall(mark).map(rows -> Long.parseLong(rows.get(0).get(0))).orElse(0L);
    boolean fetches = allowed > 2 * refusedAt;
    int before = refusals;
    bytes = fetches ? allowed : 0;
    try {
      return step.get();
    } finally {
      bytes = allowed;
      if (fetches && refusals > before) {
        facts.keep(mark, List.of(List.of(Long.toString(allowed))));
      }
    }
  }

  CallContext context() {
    return context;
  }

  private Rows open(SqlRequest probe) {
    ran = true;
    Rows rows;
    try {
      rows = engine.open(probe, context);
    } catch (QueriaException e) {
      refusals += isOverAllowance(e) ? 1 : 0;
      throw e;
    }
    for (Source read : rows.sources()) {
      List<Source> before =
          versions.stream().filter(each -> each.name().equals(read.name())).toList();
      if (!before.isEmpty()
          && before.stream().noneMatch(each -> each.version().equals(read.version()))) {
        rows.close();
        throw new QueriaException(ErrorCode.UNAVAILABLE, read.name() + " has changed meanwhile.");
      }
    }
    return rows;
  }

  private static boolean isOverAllowance(QueriaException failure) {
    return failure.nextSteps().contains(NextStep.Kind.RAISE_DOWNLOAD_LIMIT.step());
  }

  private SqlRequest limited(String sql) {
    context.stopIfCancelled();
    Limits limits =
        new Limits(
            Limits.MAX_RESULT_BYTES, timeLeft(), Math.max(0, bytes - context.downloadedBytes()));
    return request.withSql(sql).withLimits(limits).withRowLimit(OptionalInt.empty());
  }

  private Duration timeLeft() {
    return Duration.ofMillis(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
  }

  @Override
  public void close() {
    timer.complete(false);
    unlink.run();
    if (overtime != null) {
      overtime.close();
    }
  }
}
