package org.queriajvm.internal.checks;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.queriajvm.internal.totals.Axis;
import org.queriajvm.internal.totals.TableTotals;
import org.queriajvm.internal.totals.TotalLabels;
import org.queriajvm.spi.Block;
import org.queriajvm.spi.Expression;
import org.queriajvm.spi.TableProfile;

/**
 * Judges an aggregate whose rows could not be looked at. It warns where the statement makes no use
 * of a category that has a total and, if time ran out, where its use may leave the total in.
 */
final class IgnoredTotals {
  static final String QUESTION = "a sum takes a total with its parts";

  private final Lineage lineage;
  private final Set<String> used = new HashSet<>();

  IgnoredTotals(Lineage lineage, boolean late) {
    this.lineage = lineage;
    for (int level = 0; level < lineage.steps().size(); level++) {
      Block block = lineage.steps().get(level).block();
      List<String> names =
          Stream.of(
                  block.conditions().filter(condition -> !late || !excludesOnlyParts(condition)),
                  block.groups().stream(),
                  block.aggregates().stream(),
                  lineage.groups().stream())
              .flatMap(expressions -> expressions)
              .flatMap(Expression::parts)
              .map(Expression::name)
              .toList();
      lineage.namesAt(level).entrySet().stream()
          .filter(column -> names.contains(column.getValue()))
          .forEach(column -> used.add(column.getKey()));
    }
  }

  /** Tells whether a condition is like {@code age <> '不詳'}, which leaves the total in. */
  private static boolean excludesOnlyParts(Expression condition) {
    List<String> labels =
        condition
            .parts()
            .filter(part -> part.kind() == Expression.Kind.TEXT)
            .map(Expression::name)
            .toList();
    return condition.name().matches("compare_(notequal|not_in|distinct_from)|operator_not|!~~")
        && !labels.isEmpty()
        && labels.stream().noneMatch(TotalLabels::mayBeTotal);
  }

  /** Goes by the totals that arithmetic has found. */
  Optional<Finding> among(TableTotals totals) {
    for (Axis axis : totals.axes()) {
      String column = axis.columns().get(axis.nameColumn());
      Set<String> members = totals.values().getOrDefault(column, Set.of());
      if (!members.isEmpty() && axis.columns().stream().noneMatch(used::contains)) {
        return Optional.of(finding(column, members.iterator().next()));
      }
    }
    return Optional.empty();
  }

  /** Goes by labels alone. */
  Optional<Finding> among(TableProfile profile) {
    for (TableProfile.Column column : profile.columns()) {
      Optional<String> total =
          column.values().stream()
              .map(TableProfile.Value::text)
              .filter(TotalLabels::isTotal)
              .findFirst();
      if (total.isPresent()
          && column.values().size() > 2
          && profile.columns().stream()
              .noneMatch(other -> used.contains(other.name()) && standsFor(other, column))) {
        return Optional.of(finding(column.name(), total.get()));
      }
    }
    return Optional.empty();
  }

  /** A filter on a code does as well as one on its name. */
  private static boolean standsFor(TableProfile.Column one, TableProfile.Column other) {
    return (one.isComplete() && other.isComplete() && one.values().size() == other.values().size())
        || one.name().startsWith(other.name().replaceFirst("(?i)_?(name|label|名称?)$", ""));
  }

  private Finding finding(String column, String total) {
    return new Finding(
        Wording.of(lineage.aggregate(), lineage.first().block())
            + " may count the same things twice: in "
            + Wording.of(lineage.last().relation())
            + ", it takes "
            + Wording.name(column)
            + " "
            + Wording.value(total)
            + " with that column's other values. There was no time or data to check this, so keep or leave out that value, or group by the column.",
        List.of());
  }
}
