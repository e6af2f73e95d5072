package org.queriajvm.duckdb.internal.engine.catalog;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.guard.names.ReadGraph;
import org.queriajvm.duckdb.internal.lake.Lake;
import org.queriajvm.duckdb.internal.lake.published.Dataset;
import org.queriajvm.spi.Provenance;
import org.queriajvm.spi.Terms;

/**
 * Collects the terms of what a statement reads, through views and macros. A view's own terms also
 * cover those tables beneath it, in the same dataset, that have none.
 */
final class TermsRead {
  private final ReadGraph graph;
  private final Function<Dataset, Provenance> provenance;
  private final Map<Member, Set<List<?>>> visited = new HashMap<>();
  private final Map<String, Map<List<?>, Terms>> byDataset = new HashMap<>();

  TermsRead(ReadGraph graph, Function<Dataset, Provenance> provenance) {
    this.graph = graph;
    this.provenance = provenance;
    graph.roots().forEach(this::enter);
  }

  /** Returns them in the order of first use. */
  Collection<Terms> of(Dataset dataset) {
    return byDataset.getOrDefault(dataset.key(), Map.of()).values();
  }

  private void enter(Member member) {
    visit(member, provenance.apply(member.dataset()).terms());
  }

  private void visit(Member member, Terms inherited) {
    Terms own =
        provenance
            .apply(member.dataset())
            .ownTerms(member.source().schema(), member.source().name());
    Terms terms = own.over(inherited);
    if (!visited.computeIfAbsent(member, key -> new HashSet<>()).add(cited(terms))) {
      return;
    }
    // A macro that only computes brings no data of its own into a view.
    List<Member> used =
        graph.usedBy(member).stream()
            .filter(
                other ->
                    !inSameDataset(member, other)
                        || !(other.source() instanceof Lake.Macro)
                        || !graph.usedBy(other).isEmpty())
            .toList();
    boolean onlyPassesOn =
        own.licenses().isEmpty()
            && own.sources().isEmpty()
            && used.stream().anyMatch(other -> inSameDataset(member, other));
    if (!onlyPassesOn) {
      byDataset
          .computeIfAbsent(member.dataset().key(), key -> new LinkedHashMap<>())
          .putIfAbsent(cited(terms), terms);
    }
    for (Member other : used) {
      if (inSameDataset(member, other)) {
        visit(other, terms);
      } else {
        enter(other);
      }
    }
  }

  /** Terms are the same here if a citation would not tell them apart. */
  private static List<?> cited(Terms terms) {
    return List.of(
        terms.licenses().stream()
            .map(license -> List.of(license.label(), license.attributionRequired()))
            .toList(),
        terms.sources().stream()
            .map(source -> Arrays.asList(source.title(), source.url()))
            .toList());
  }

  private static boolean inSameDataset(Member one, Member other) {
    return one.dataset().key().equals(other.dataset().key());
  }
}
