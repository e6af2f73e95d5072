package org.queriajvm.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.queriajvm.internal.totals.TableTotals;
import org.queriajvm.spi.Block;
import org.queriajvm.spi.DatasetTable;
import org.queriajvm.spi.Expression;
import org.queriajvm.spi.Expression.Kind;
import org.queriajvm.spi.Outline;
import org.queriajvm.spi.Relation;
import org.queriajvm.spi.Span;
import org.queriajvm.spi.TableProfile;

/** Finds a sum or an average that takes a total together with its parts. */
final class TotalsCheck {
  private static final int MOST_LINEAGES = 60;

  private final Probes probes;
  private final Outline outline;
  private final Profiles profiles;
  private final Map<String, Optional<TableTotals>> learnt = new LinkedHashMap<>();
  private final Map<Integer, Finding> unverified = new LinkedHashMap<>();
  private int lineages;

  TotalsCheck(Probes probes, Outline outline, Profiles profiles) {
    this.probes = probes;
    this.outline = outline;
    this.profiles = profiles;
  }

  List<Finding> run() {
    List<Finding> findings = new ArrayList<>();
    Set<Integer> blamed = new HashSet<>();
    for (Block block : outline.blocks()) {
      Map<Integer, List<DoubleCount>> byRelation = new LinkedHashMap<>();
      for (Expression aggregate : block.aggregates()) {
        Lineage.of(block, aggregate).stream()
            // A sum of wrong sums is looked at again once those are mended.
            .flatMap(lineage -> follow(lineage, blamed))
            .forEach(
                count ->
                    byRelation
                        .computeIfAbsent(
                            count.lineage().last().relation().id(), unused -> new ArrayList<>())
                        .add(count));
      }
      for (List<DoubleCount> counts : byRelation.values()) {
        DoubleCount first = counts.get(0);
        String size = probes.attempt(() -> Optional.of(first.size(probes))).orElse("");
        findings.add(
            new Finding(first.cause() + size, mend(block, counts), /* changesRows= */ false));
        blamed.add(block.id());
      }
    }
    unverified.values().stream().distinct().forEach(findings::add);
    return findings;
  }

  private Stream<DoubleCount> follow(Lineage lineage, Set<Integer> blamed) {
    if (++lineages > MOST_LINEAGES || blamed.contains(lineage.last().block().id())) {
      return Stream.empty();
    }
    DatasetTable table = lineage.last().relation().table();
    if (table != null) {
      int relation = lineage.last().relation().id();
      Optional<TableTotals> totals =
          learnt.computeIfAbsent(
              table.version(),
              unused -> probes.attempt(() -> Optional.of(TotalsLearner.learn(probes, table))));
      if (totals.isEmpty()) {
        byLabels(lineage, table).ifPresent(finding -> unverified.putIfAbsent(relation, finding));
        return Stream.empty();
      }
      if (totals.get().key().contains(lineage.last().column().name())) {
        return Stream.empty();
      }
      if (!totals.get().key().isEmpty()) {
        Optional<Optional<DoubleCount>> looked =
            probes.attempt(
                () -> Optional.of(DoubleCount.find(probes, lineage, table, totals.get())));
        if (looked.isEmpty() && probes.wasCutShort()) {
          new IgnoredTotals(lineage, probes.isOutOfTime())
              .among(totals.get())
              .ifPresent(finding -> unverified.putIfAbsent(relation, finding));
        }
        return looked.stream().flatMap(Optional::stream);
      }
    }
    return lineage.deeper().stream().flatMap(deeper -> follow(deeper, blamed));
  }

  private Optional<Finding> byLabels(Lineage lineage, DatasetTable table) {
    boolean late = probes.isOutOfTime();
    Optional<TableProfile> labels = profiles.of(table);
    if (labels.isEmpty() && late) {
      labels = probes.insist(each -> Optional.of(FirstLabels.read(each, table)));
    }
    return labels.isEmpty() && probes.isOutOfOvertime()
        ? Optional.of(Finding.unchecked(IgnoredTotals.QUESTION))
        : labels.flatMap(new IgnoredTotals(lineage, late)::among);
  }

  /** Narrows WHERE if all aggregates of the block want that, and otherwise each by FILTER. */
  private List<Edit> mend(Block block, List<DoubleCount> counts) {
    SumArithmetic arithmetic = new SumArithmetic(block, counts);
    if (!counts.stream().allMatch(DoubleCount::isSure) || arithmetic.mayAllowForTotals()) {
      return List.of();
    }
    DoubleCount first = counts.get(0);
    List<Lineage.Step> steps = first.lineage().steps();
    boolean allAlike =
        counts.size() == block.aggregates().size()
            && block.aggregates().stream().noneMatch(Expression::isWindow);
    for (int level = 0; level < steps.size(); level++) {
      int at = level;
      Lineage.Step step = steps.get(level);
      List<Optional<String>> conditions =
          counts.stream()
              .map(
                  count ->
                      at < count.lineage().steps().size()
                          ? count.condition(at)
                          : Optional.<String>empty())
              .toList();
      allAlike &=
          !step.relation().optional()
              && (level == 0 || servesOnly(step, steps.get(level - 1).relation()));
      if (conditions.stream().allMatch(Optional::isPresent)) {
        // The other branches of a UNION have other members.
        if (allAlike
            && conditions.stream().distinct().count() == 1
            && !hasUnionBelow(steps, level)) {
          return narrowed(step, conditions.get(0).orElseThrow());
        }
        if (level == 0 && !hasUnionBelow(steps, level) && block.shape() != Block.Shape.PIVOT) {
          if (arithmetic.needsSameRows(outline)) {
            return List.of();
          }
          List<Edit> edits = new ArrayList<>();
          for (int i = 0; i < counts.size(); i++) {
            edits.addAll(
                filtered(counts.get(i).lineage().aggregate(), conditions.get(i).orElseThrow()));
          }
          return edits;
        }
      }
    }
    return List.of();
  }

  private static boolean hasUnionBelow(List<Lineage.Step> steps, int level) {
    return steps.subList(level, steps.size() - 1).stream()
        .anyMatch(step -> step.relation().branches().size() > 1);
  }

  /** Tells whether narrowing this step's block changes nothing but the rows of that relation. */
  private boolean servesOnly(Lineage.Step step, Relation user) {
    Block block = step.block();
    return block.shape() != Block.Shape.SOME_ROWS
        && block.aggregates().stream().allMatch(each -> Lineage.isSum(each) && !each.isWindow())
        && outline.blocks().stream()
            .flatMap(each -> each.relations().stream())
            .filter(relation -> relation.id() != user.id())
            .noneMatch(
                relation ->
                    relation.branches().stream().anyMatch(branch -> branch.id() == block.id()));
  }

  private static List<Edit> narrowed(Lineage.Step step, String condition) {
    Block block = step.block();
    if (block.shape() == Block.Shape.PIVOT) {
      Span source = step.relation().span();
      return List.of(
          new Edit(source.before(), "(FROM "),
          new Edit(source.after(), " WHERE " + condition + ")"));
    }
    Span where = block.clauses().where();
    if (block.filters().isEmpty()) {
      return List.of(new Edit(where, " WHERE " + condition));
    }
    return and(
        where, block.filters().size() == 1 && block.filters().get(0).kind() == Kind.OR, condition);
  }

  private static List<Edit> filtered(Expression aggregate, String condition) {
    if (aggregate.conditions().isEmpty()) {
      return List.of(
          new Edit(
              requireNonNull(aggregate.aggregation()).call().after(),
              " FILTER (WHERE " + condition + ")"));
    }
    Expression filter = aggregate.conditions().get(0);
    return and(filter.span(), filter.kind() == Kind.OR, condition);
  }

  private static List<Edit> and(Span existing, boolean bracket, String condition) {
    return List.of(
        new Edit(existing.before(), bracket ? "(" : ""),
        new Edit(existing.after(), bracket ? ")" : ""),
        new Edit(existing.after(), " AND " + condition));
  }
}
