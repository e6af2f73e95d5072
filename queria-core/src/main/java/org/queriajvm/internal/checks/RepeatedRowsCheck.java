package org.queriajvm.internal.checks;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.queriajvm.spi.Block;
import org.queriajvm.spi.DatasetTable;
import org.queriajvm.spi.Expression;
import org.queriajvm.spi.Expression.Kind;
import org.queriajvm.spi.Outline;
import org.queriajvm.spi.Relation;
import org.queriajvm.spi.text.SqlText;

/** Finds a sum over rows that a join has repeated. */
final class RepeatedRowsCheck {
  private static final int MOST_LINEAGES = 60;

  /** A price is meant to be counted once for each order that it is looked up for. */
  private static final Pattern LOOKED_UP =
      Pattern.compile(
          "(?i)(.*_)?(price|fee|fare|rate|cost|weight|points?|score|calories)(_.*)?|.*(単価|価格|定価|値段|料金|送料|運賃|時給|日給|重量|係数|点数|配点|ポイント).*");

  private static final String FIGURES =
      """
      SELECT max(copies), sum(v * copies), sum(v), count(*) FILTER (WHERE copies > 1) FROM (
        SELECT count(*) AS copies, any_value(v) AS v FROM (%s) WHERE marks[1] IS NOT NULL
        GROUP BY g, marks[1], v)""";

  private final Probes probes;
  private final Outline outline;
  private final Set<Integer> blamed = new HashSet<>();
  private int lineages;

  RepeatedRowsCheck(Probes probes, Outline outline) {
    this.probes = probes;
    this.outline = outline;
  }

  List<Finding> run() {
    List<Finding> findings = new ArrayList<>();
    for (Block block : outline.blocks()) {
      for (Expression aggregate : block.aggregates()) {
        if (Lineage.isSum(aggregate)) {
          Lineage.of(block, aggregate).stream()
              .flatMap(this::toOwnRows)
              .forEach(lineage -> probes.attempt(() -> judge(lineage)).ifPresent(findings::add));
        }
      }
    }
    return findings;
  }

  /** Follows the numbers down to the relation that has one row for each of them. */
  private Stream<Lineage> toOwnRows(Lineage lineage) {
    Lineage.Step step = lineage.last();
    // A number that is made of two relations' columns belongs to the joined row.
    if (++lineages > MOST_LINEAGES
        || !Lineage.sources(step.value())
            .allMatch(source -> Lineage.isColumnOf(source, step.relation()))
        || (lineage.aggregate().isWindow() && lineage.first().block().isGrouped())) {
      return Stream.empty();
    }
    List<Block> branches = step.relation().branches();
    return !branches.isEmpty()
            && branches.stream().allMatch(branch -> branch.shape() == Block.Shape.ROWS)
        ? lineage.deeper().stream().flatMap(this::toOwnRows)
        : Stream.of(lineage);
  }

  private Optional<Finding> judge(Lineage lineage) {
    Lineage.Step last = lineage.last();
    Relation relation = last.relation();
    if (blamed.contains(relation.id()) || LOOKED_UP.matcher(last.column().name()).matches()) {
      return Optional.empty();
    }
    List<Relation> partners =
        lineage.steps().stream().flatMap(step -> partnersThatMayRepeat(step).stream()).toList();
    if (partners.isEmpty()) {
      return Optional.empty();
    }
    // Numbering rows stops the engine from pushing filters down, so they are applied first.
    List<Expression> filters =
        relation.optional() ? List.of() : ProbeSql.on(relation, last.block().filters().stream());
    String numbered =
        "("
            + ProbeSql.select("*, row_number() OVER () AS queria_row", relation, filters)
            + ")"
            + (relation.name().isEmpty() ? "" : " AS " + SqlText.name(relation.name()));
    String partner = partners.size() == 1 ? Wording.of(partners.get(0)) : "its partners";
    String sql = FIGURES.formatted(TracedRows.of(lineage, "queria_row", numbered));
    List<String> figures = probes.attempt(() -> Optional.of(probes.row(sql))).orElse(List.of());
    if (figures.isEmpty() && probes.wasCutShort() && !probes.isOutOfTime()) {
      blamed.add(relation.id());
      return Optional.of(
          new Finding(
              "There was too little data at hand to check whether the join with "
                  + partner
                  + " repeats rows of "
                  + Wording.of(relation)
                  + " that a sum adds.",
              List.of()));
    } else if (figures.isEmpty() || figures.get(3).equals("0")) {
      return Optional.empty();
    }
    blamed.add(relation.id());
    return Optional.of(
        new Finding(
            Wording.of(lineage.aggregate(), lineage.first().block())
                + " adds rows of "
                + Wording.of(relation)
                + " that the join with "
                + partner
                + " repeats up to "
                + Wording.number(Double.parseDouble(figures.get(0)))
                + " times."
                + lineage.gives()
                + Wording.number(Double.parseDouble(figures.get(1)))
                + ", and with each row once "
                + Wording.number(Double.parseDouble(figures.get(2)))
                + ". Join to one row for each key (filter or group the other side first), or test with EXISTS.",
            List.of()));
  }

  /** Returns the block's other relations, less those known to have one row for each joined key. */
  private List<Relation> partnersThatMayRepeat(Lineage.Step step) {
    List<Relation> partners = new ArrayList<>(step.block().relations());
    Set<Integer> single = new HashSet<>(Set.of(step.relation().id()));
    while (partners.removeIf(partner -> single.contains(partner.id()))) {
      partners.stream()
          .filter(partner -> hasOneRow(partner, step.block(), single))
          .forEach(partner -> single.add(partner.id()));
    }
    return partners;
  }

  private boolean hasOneRow(Relation partner, Block block, Set<Integer> single) {
    List<String> key = new ArrayList<>();
    for (Expression condition :
        block.conditions().filter(each -> each.kind() == Kind.EQUALS).toList()) {
      for (int side = 0; side < 2; side++) {
        Expression own = condition.operands().get(side);
        if (Lineage.isColumnOf(own, partner)
            && condition
                .operands()
                .get(1 - side)
                .parts()
                .allMatch(
                    part ->
                        part.kind() != Kind.COLUMN
                            || (part.relation() != null
                                && single.contains(part.relation().id())))) {
          key.add(own.name());
        }
      }
    }
    if (partner.branches().size() == 1 && isGroupedBy(partner, key)) {
      return true;
    }
    DatasetTable table = partner.table();
    return table != null
        && !key.isEmpty()
        && probes
            .attempt(() -> Optional.of(isKey(probes, table.sqlName(), table.version(), key)))
            .orElse(false);
  }

  private static boolean isGroupedBy(Relation partner, List<String> key) {
    Block branch = partner.branches().get(0);
    List<String> joined =
        key.stream()
            .map(partner.columns()::indexOf)
            .filter(index -> index >= 0)
            .map(index -> branch.items().get(index).value().text())
            .toList();
    return branch.shape() == Block.Shape.GROUPS
        && branch.groups().stream().allMatch(group -> joined.contains(group.text()));
  }

  /** Tells whether no two rows of a table have the same values in these columns. */
  static boolean isKey(Probes probes, String table, String version, List<String> columns) {
    List<String> names = columns.stream().distinct().sorted().map(SqlText::name).toList();
    String sql =
        "SELECT 1 FROM %s WHERE %s IS NOT NULL GROUP BY %s HAVING count(*) > 1 LIMIT 1"
            .formatted(table, String.join(" IS NOT NULL AND ", names), String.join(", ", names));
    return probes.fact("repeats " + version + names, () -> probes.rows(sql)).isEmpty();
  }
}
