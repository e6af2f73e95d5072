package org.queriajvm.internal.totals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.queriajvm.internal.totals.Axis.Breakdown;
import org.queriajvm.internal.totals.Axis.Kind;

/**
 * One reading of an axis: its members in one order, by one measure. Walking backwards, a member is
 * a total when the next members that no other total has claimed add up to it.
 */
final class TotalsWalk {
  /** The digits of evidence that a reading needs, since many readings are tried. */
  static final double ENOUGH = 4;

  private static final int MOST_BREAKDOWNS = 3;

  /** The totals that were found, and the evidence for them beyond what chance gives. */
  record Reading(List<Breakdown> breakdowns, double score) {}

  private record Claim(Breakdown breakdown, double evidence) {}

  private final Measure measure;
  private final List<Measure> measures;
  private final double[] hints;
  private final List<Integer> unclaimed = new ArrayList<>();
  private final Map<Integer, List<Claim>> claims = new HashMap<>();

  private TotalsWalk(Measure measure, List<Measure> measures, double[] hints) {
    this.measure = measure;
    this.measures = measures;
    this.hints = hints;
  }

  /**
   * Reads the members. A false subtotal spoils the sum of the total above it, and so does a missed
   * one, so callers try more than one {@code leastEvidence} for a subtotal.
   *
   * @param measures all of the table's; each that agrees adds evidence
   * @param hints the weight of each member's label
   */
  static Reading read(
      List<Integer> order,
      Measure measure,
      List<Measure> measures,
      double[] hints,
      double leastEvidence) {
    TotalsWalk walk = new TotalsWalk(measure, measures, hints);
    for (int at = order.size() - 1; at >= 0; at--) {
      int member = order.get(at);
      for (int i = 0; i < MOST_BREAKDOWNS; i++) {
        if (!walk.claim(member, at == 0, leastEvidence)) {
          break;
        }
      }
      walk.unclaimed.add(member);
    }
    Collections.reverse(walk.unclaimed);
    walk.claimWithGap();
    return walk.believed(order.size());
  }

  private boolean claim(int total, boolean first, double leastEvidence) {
    int count = measure.partsAmong(total, unclaimed);
    if (count == 0) {
      return false;
    }
    List<Integer> taken = unclaimed.subList(unclaimed.size() - count, unclaimed.size());
    List<Integer> parts = new ArrayList<>(taken);
    Collections.reverse(parts);
    double evidence = 0;
    if (parts.stream().filter(part -> measure.size(part) > 0).count() < 2) {
      // A district with one town. Only a total above can show that this is no coincidence.
      if (claims.containsKey(total)
          || Math.log10((double) measure.size(total)) + hints[total] < leastEvidence + 2) {
        return false;
      }
    } else {
      // A column that is a multiple of another says the same again.
      evidence =
          measures.stream().mapToDouble(each -> each.evidence(total, parts)).distinct().sum();
      if (first && count == unclaimed.size()) {
        // The first member against all the others is one try, not one among many.
        double ofLabel = count > 2 ? 2 : measure.isExact(total, parts) ? 2.5 : 0;
        evidence += 2 * Math.log10(count) + (hints[total] >= TotalLabels.LIKELY ? ofLabel : 0);
      } else if (evidence + hints[total] < leastEvidence) {
        return false;
      }
      evidence += hints[total];
    }
    taken.clear();
    add(total, Kind.PARTS, parts, evidence);
    return true;
  }

  /** Only a topmost total may exceed its parts: people of unknown age are in no band. */
  private void claimWithGap() {
    if (unclaimed.size() < 3 || measure.isSigned()) {
      return;
    }
    int total = Collections.max(unclaimed, Comparator.comparingLong(measure::size));
    if (claims.containsKey(total)) {
      return;
    }
    boolean labelled = hints[total] >= TotalLabels.LIKELY;
    double hint = Math.min(hints[total], TotalLabels.PLAIN - 1);
    List<Integer> others = new ArrayList<>(unclaimed);
    others.remove((Integer) total);
    List<Integer> parts = others;
    double evidence = measure.evidenceWithGap(total, parts, labelled);
    if (evidence < 0 && labelled) {
      parts = longestRunWithin(total);
      evidence = measure.evidenceWithGap(total, parts, true) - 2 * Math.log10(parts.size() + 1.0);
    }
    if (evidence >= 0 && parts.size() > 1 && evidence + hint >= ENOUGH + 0.5) {
      add(total, Kind.PARTS, parts, evidence + hint + Math.log10(hints.length));
      unclaimed.removeAll(new HashSet<>(parts));
    } else if (hints[total] >= TotalLabels.PLAIN && measure.slicesHolding(total, others) > 2) {
      add(total, Kind.SOME_PARTS, others, ENOUGH + 0.6 + Math.log10(hints.length));
      unclaimed.retainAll(List.of(total));
    }
  }

  private List<Integer> longestRunWithin(int total) {
    List<Integer> following = unclaimed.subList(unclaimed.indexOf(total) + 1, unclaimed.size());
    int fits = 0;
    for (int step = Integer.highestOneBit(following.size()); step > 0; step /= 2) {
      if (fits + step <= following.size()
          && measure.slicesHolding(total, following.subList(0, fits + step)) > 0) {
        fits += step;
      }
    }
    return List.copyOf(following.subList(0, fits));
  }

  private void add(int total, Kind kind, List<Integer> parts, double evidence) {
    claims
        .computeIfAbsent(total, unused -> new ArrayList<>())
        .add(new Claim(new Breakdown(total, kind, parts), evidence));
  }

  /** Keeps each tree whose evidence outweighs the number of places where one could have begun. */
  private Reading believed(int members) {
    double cost = Math.log10((double) members / Math.max(1, claims.size())) + 0.5;
    List<Breakdown> believed = new ArrayList<>();
    double score = 0;
    List<Integer> roots = new ArrayList<>(unclaimed);
    for (int i = 0; i < roots.size(); i++) {
      for (Claim claim : claims.getOrDefault(roots.get(i), List.of())) {
        List<Claim> tree = tree(claim);
        double surplus = tree.stream().mapToDouble(each -> each.evidence() - cost).sum();
        if (claim.evidence() > cost && (surplus > 0 || claim.evidence() > cost + ENOUGH)) {
          tree.forEach(each -> believed.add(each.breakdown()));
          score += Math.max(surplus, claim.evidence() - cost);
        } else {
          roots.addAll(claim.breakdown().parts());
        }
      }
    }
    return new Reading(believed, measure.isSigned() ? score - Math.log10(members) : score);
  }

  private List<Claim> tree(Claim top) {
    List<Claim> tree = new ArrayList<>(List.of(top));
    for (int i = 0; i < tree.size(); i++) {
      tree.get(i)
          .breakdown()
          .parts()
          .forEach(part -> tree.addAll(claims.getOrDefault(part, List.of())));
    }
    return tree;
  }
}
