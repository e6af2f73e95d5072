package org.queriajvm.internal.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.Source;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.DatasetTable;
import org.queriajvm.spi.FactStore;
import org.queriajvm.spi.Outline;
import org.queriajvm.spi.Span;
import org.queriajvm.spi.SqlEngine;
import org.queriajvm.spi.SqlRequest;

/** Looks at a statement that has run for the ways in which it may mislead. Safe across threads. */
public final class StatementChecks {
  private static final int MOST_MENDS = 4;
  private static final long LARGE_ROWS = 500_000;
  private static final Pattern SUM_OR_JOIN = Pattern.compile("(?i)\\b((sum|avg)\\s*\\(|join\\b)");

  private final SqlEngine engine;
  private final Catalog catalog;
  private final FactStore facts;
  private final Duration time;

  public StatementChecks(SqlEngine engine, Catalog catalog, FactStore facts, Duration time) {
    this.engine = engine;
    this.catalog = catalog;
    this.facts = facts;
    this.time = time;
  }

  /** Tells whether a result's first row is what an aggregate gives for no rows. */
  static boolean seemsEmpty(List<@Nullable Object> row) {
    return row.stream().anyMatch(value -> value == null || value.toString().matches("0(\\.0*)?"));
  }

  /** Adds the notes and the mended statement to the context. Never fails. */
  void check(SqlRequest request, List<Source> sources, boolean seemsEmpty, CallContext context) {
    if (sources.isEmpty() || context.call().isCancelled()) {
      return;
    }
    List<String> versions =
        sources.stream().map(source -> source.name() + "@" + source.version()).toList();
    String key =
        "verdict "
            + digest(
                List.of(request.caller(), request.datasets(), versions, seemsEmpty, request.sql())
                    .toString());
    List<List<String>> verdict =
        facts.recall(key).orElseGet(() -> judge(key, request, sources, seemsEmpty, context));
    verdict.get(0).forEach(context::note);
    verdict.get(1).forEach(context::suggest);
  }

  /** Returns a row of notes, and a row with the mended statement if there is one. */
  private List<List<String>> judge(
      String key,
      SqlRequest request,
      List<Source> sources,
      boolean seemsEmpty,
      CallContext context) {
    try (Probes probes = new Probes(engine, facts, request, sources, context, time)) {
      Optional<Outline> outline = probes.insist(each -> each.outline(request.sql()));
      if (outline.isEmpty()
          && probes.isOutOfOvertime()
          && SUM_OR_JOIN.matcher(request.sql()).find()) {
        return List.of(List.of(Finding.unchecked("its sums and joins mislead").note()), List.of());
      }
      List<List<String>> verdict =
          probes.fetchingOnce(
              key,
              () -> {
                List<Finding> findings =
                    outline.map(each -> findings(probes, each, seemsEmpty)).orElse(List.of());
                return List.of(
                    findings.stream().map(Finding::note).toList(),
                    probes.attempt(() -> mended(probes, request.sql(), findings)).stream()
                        .toList());
              });
      if (outline.filter(Outline::repeatable).isPresent()
          && request.parameters().names().isEmpty()
          && request.temporaries().all().isEmpty()
          && probes.haveRun()
          && (!probes.wasCutShort() || (probes.wouldEndAlike() && isLarge(outline.get())))) {
        facts.keep(key, verdict);
      }
      return verdict;
    }
  }

  /** For smaller tables, running out of time means that the machine was busy. */
  private static boolean isLarge(Outline outline) {
    return outline.blocks().stream()
        .flatMap(block -> block.relations().stream())
        .flatMap(relation -> Stream.ofNullable(relation.table()))
        .anyMatch(table -> requireNonNullElse(table.info().rows(), 0L) > LARGE_ROWS);
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }

  private List<Finding> findings(Probes probes, Outline outline, boolean seemsEmpty) {
    Profiles profiles =
        table ->
            probes.insist(each -> catalog.profile(table.dataset(), table.info(), each.context()));
    List<Finding> findings = new ArrayList<>();
    List<String> open = new ArrayList<>();
    BiConsumer<String, Function<Probes, List<Finding>>> run =
        (question, check) ->
            // Overtime makes up for a busy machine. A large table would only use it up.
            (isLarge(outline) ? probes.finish(check) : probes.insist(each -> each.finish(check)))
                .ifPresentOrElse(findings::addAll, () -> open.add(question));
    run.accept("a join loses rows to spelling", each -> new JoinSpellingCheck(each, outline).run());
    run.accept(
        "a filter matches nothing",
        each -> new EmptyFilterCheck(each, outline, profiles, seemsEmpty).run());
    run.accept(IgnoredTotals.QUESTION, each -> new TotalsCheck(each, outline, profiles).run());
    run.accept(
        "a sum adds rows that a join repeats", each -> new RepeatedRowsCheck(each, outline).run());
    if (!open.isEmpty()) {
      findings.add(Finding.unchecked(String.join(", or ", open)));
    }
    return findings;
  }

  /**
   * Mends the statement until it runs and the checks find nothing in it. One mend may bring out
   * another fault, as when a filter that starts to match takes a total with its parts.
   */
  private Optional<String> mended(Probes probes, String sql, List<Finding> found) {
    String mended = sql;
    List<Finding> findings = found;
    for (int round = 0; round < MOST_MENDS; round++) {
      // Which rows an aggregate takes can be judged only when the filters and joins are right.
      List<Finding> mendable =
          findings.stream().filter(finding -> !finding.mend().isEmpty()).toList();
      boolean rowsChange = mendable.stream().anyMatch(Finding::changesRows);
      List<Edit> edits =
          mendable.stream()
              .filter(finding -> finding.changesRows() == rowsChange)
              .flatMap(finding -> finding.mend().stream())
              .toList();
      if (edits.isEmpty() || probes.isOutOfTime()) {
        break;
      }
      mended = Edit.apply(Span.of(mended), edits);
      boolean seemsEmpty = probes.seemsEmpty(mended);
      findings = findings(probes, probes.outline(mended).orElseThrow(), seemsEmpty);
      if (findings.isEmpty()) {
        return probes.isOutOfTime() ? Optional.empty() : Optional.of(mended);
      }
    }
    return Optional.empty();
  }

  /** Returns, by column, the values of a table that are totals; nothing where that is not known. */
  public Map<String, Set<String>> totals(String sqlName, CallContext context) {
    try (Probes probes = probes(context)) {
      return probes
          .attempt(
              () ->
                  table(probes, sqlName).map(table -> TotalsLearner.learn(probes, table).values()))
          .orElse(Map.of());
    }
  }

  /**
   * Starts to look at the partners of a listing, all within one allowance. The caller closes it.
   */
  public PartnerRows partnerRows(CallContext context) {
    return new PartnerRows(probes(context), catalog);
  }

  private Probes probes(CallContext context) {
    return new Probes(engine, facts, SqlRequest.of(""), List.of(), context, time);
  }

  private static Optional<DatasetTable> table(Probes probes, String sqlName) {
    return probes
        .outline("FROM " + sqlName)
        .map(
            outline ->
                outline.blocks().get(outline.blocks().size() - 1).relations().get(0).table());
  }
}
