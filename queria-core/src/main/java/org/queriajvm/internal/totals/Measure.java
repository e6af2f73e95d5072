package org.queriajvm.internal.totals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.queriajvm.spi.Rounding;

/**
 * One column's numbers for each member of an axis, in each slice: each combination of the other
 * axes. It says how well members add up, in digits of evidence: 3 means that chance would do as
 * well once in a thousand times.
 */
final class Measure {
  /** The share of the slices in which a total must add up. */
  static final double AGREEING = 0.9;

  /** The least share of a topmost total that its parts must make up; the rest is 不詳. */
  private static final double LEAST_KNOWN = 0.9;

  private static final int MOST_DECIMALS = 4;

  /** By member and slice, in units of the last digit that the column uses; 0 where absent. */
  private final long[][] values;

  private final int slices;
  private final boolean signed;

  Measure(double[][] numbers) {
    slices = numbers[0].length;
    double scale = 1;
    for (double[] member : numbers) {
      for (double number : member) {
        while (scale < Math.pow(10, MOST_DECIMALS)
            && Math.abs(number * scale - Math.rint(number * scale)) > 1e-3) {
          scale *= 10;
        }
      }
    }
    values = new long[numbers.length][slices];
    long unit = 0;
    boolean negative = false;
    for (int member = 0; member < numbers.length; member++) {
      for (int slice = 0; slice < slices; slice++) {
        double scaled = numbers[member][slice] * scale;
        values[member][slice] = Math.abs(scaled) < 1e17 ? Math.round(scaled) : 0;
        unit = gcd(unit, values[member][slice]);
        negative |= values[member][slice] < 0;
      }
    }
    for (long[] member : values) {
      for (int slice = 0; unit > 1 && slice < slices; slice++) {
        member[slice] /= unit;
      }
    }
    signed = negative;
  }

  boolean isSigned() {
    return signed;
  }

  long size(int member) {
    long size = 0;
    for (long value : values[member]) {
      size += Math.abs(value);
    }
    return size;
  }

  /** Returns how many of the first candidates add up to the total best, or 0 if none do. */
  int partsAmong(int total, List<Integer> lastIsFirst) {
    long[] wanted = values[total];
    long[] sums = new long[slices];
    int[] counts = new int[slices];
    int best = 0;
    double bestRank = 0;
    for (int taken = 1; taken <= lastIsFirst.size(); taken++) {
      long[] part = values[lastIsFirst.get(lastIsFirst.size() - taken)];
      int present = 0;
      int compared = 0;
      int matched = 0;
      int exceeded = 0;
      long off = 0;
      for (int slice = 0; slice < slices; slice++) {
        sums[slice] += part[slice];
        counts[slice] += part[slice] == 0 ? 0 : 1;
        present += wanted[slice] == 0 ? 0 : 1;
        if (wanted[slice] != 0 && counts[slice] > 0) {
          long over = sums[slice] - wanted[slice];
          boolean matches = Math.abs(over) <= Rounding.allowance(counts[slice]);
          compared++;
          matched += matches ? 1 : 0;
          exceeded += !matches && over > 0 ? 1 : 0;
          off += matches ? Math.abs(over) : 0;
        }
      }
      if (present == 0 || (!signed && exceeded > (1 - AGREEING) * present)) {
        break;
      }
      // A tie goes to the longer run, which adds only members without numbers.
      double rank = matched == 0 ? 0 : 1e4 * matched / compared + matched + 1.0 / (2 + off);
      if (matched > 0 && matched >= AGREEING * compared && rank >= bestRank) {
        if (rank > bestRank
            || (best == taken - 1 && size(lastIsFirst.get(lastIsFirst.size() - taken)) == 0)) {
          best = taken;
          bestRank = rank;
        }
      }
    }
    return best;
  }

  /** Returns the evidence that the parts add up to the total, but for rounding. */
  double evidence(int total, List<Integer> parts) {
    List<Cell> cells = cells(total, parts);
    double digits = 0;
    int matched = 0;
    Set<Long> seen = new HashSet<>();
    for (Cell cell : cells) {
      if (Math.abs(cell.gap()) <= Rounding.allowance(cell.count())) {
        matched++;
        digits += seen.add(cell.total() / cell.step()) ? cell.digits() : 0;
      }
    }
    return matched < AGREEING * cells.size() ? 0 : Math.max(0, digits - (cells.size() - matched));
  }

  boolean isExact(int total, List<Integer> parts) {
    return cells(total, parts).stream().allMatch(cell -> cell.gap() == 0);
  }

  /** Like {@link #evidence}, for parts that fall a little short; negative if they do not fit. */
  double evidenceWithGap(int total, List<Integer> parts, boolean labelled) {
    List<Cell> cells = cells(total, parts);
    List<Double> closeness = new ArrayList<>();
    Set<Long> exact = new HashSet<>();
    double digits = 0;
    for (Cell cell : cells) {
      if (cell.gap() >= -Rounding.allowance(cell.count())
          && cell.gap() <= (1 - LEAST_KNOWN) * cell.total()) {
        closeness.add(
            Math.log10(
                (double) cell.total() * cell.count() / (2 * Math.abs(cell.gap()) + cell.unit())));
        digits +=
            cell.gap() == 0 && cell.digits() > 2 && exact.add(cell.total()) ? cell.digits() : 0;
      }
    }
    if (cells.isEmpty()
        || closeness.size() < AGREEING * cells.size()
        || (!labelled && exact.size() < 2)) {
      return -1;
    }
    // Members keep their sizes from slice to slice, so each further slice says little.
    Collections.sort(closeness);
    return closeness.get(closeness.size() / 2) + Math.log10(closeness.size()) + digits;
  }

  /** Counts the slices in which the total is no less than the parts; 0 if in any it is less. */
  int slicesHolding(int total, List<Integer> parts) {
    List<Cell> cells = cells(total, parts);
    return signed || cells.stream().anyMatch(cell -> cell.gap() < -Rounding.allowance(cell.count()))
        ? 0
        : cells.size();
  }

  /** A total and its parts in one slice. {@code unit} divides them all. */
  private record Cell(long total, long gap, int count, long largest, long unit) {
    long step() {
      return gap == 0 ? unit : 2 * Math.abs(gap) + 1;
    }

    /** Some run of members ends within a step of any number once in (a part's size / step). */
    double digits() {
      double part = count < 2 ? 0 : Math.abs(Math.abs(total) - largest) / (count - 1.0);
      return Math.log10(Math.max(1, part / step()));
    }
  }

  private List<Cell> cells(int total, List<Integer> parts) {
    List<Cell> cells = new ArrayList<>();
    for (int slice = 0; slice < slices; slice++) {
      long wanted = values[total][slice];
      long sum = 0;
      long largest = 0;
      long unit = wanted;
      int count = 0;
      for (int part : parts) {
        long value = values[part][slice];
        sum += value;
        count += value == 0 ? 0 : 1;
        largest = Math.max(largest, Math.abs(value));
        unit = gcd(unit, value);
      }
      if (wanted != 0 && count > 0) {
        cells.add(new Cell(wanted, wanted - sum, count, largest, unit));
      }
    }
    return cells;
  }

  private static long gcd(long a, long b) {
    return b == 0 ? Math.abs(a) : gcd(b, a % b);
  }
}
