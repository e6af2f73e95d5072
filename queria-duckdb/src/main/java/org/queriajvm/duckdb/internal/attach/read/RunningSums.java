package org.queriajvm.duckdb.internal.attach.read;

import java.math.BigDecimal;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.queriajvm.spi.Rounding;

/** The sums of some rows in each column of values, and how well a further row matches them. */
final class RunningSums {
  private static final double SAME = 1e-11;

  /** Digits that match, and the like: from the sums that are exact, and from the rounded ones. */
  record Evidence(int exact, int rounded) {
    int all() {
      return exact + rounded;
    }
  }

  private final int[] columns;
  private final IntPredicate decimalComma;
  private final double[] amounts;
  private final int[] addends;
  private final double[] latest;
  private int rows;

  RunningSums(int[] columns, IntPredicate decimalComma) {
    this.decimalComma = decimalComma;
    this.columns = columns;
    amounts = new double[columns.length];
    addends = new int[columns.length];
    latest = new double[columns.length];
  }

  void add(Row row) {
    rows++;
    for (int i = 0; i < columns.length; i++) {
      double amount = amount(row, i);
      if (amount != 0) {
        amounts[i] += amount;
        addends[i]++;
        latest[i] = amount;
      }
    }
  }

  int rows() {
    return rows;
  }

  /** There is none unless half of the row's numbers are sums. The others may be rates. */
  Evidence evidence(Row row) {
    int exact = 0;
    int rounded = 0;
    int balance = 0;
    for (int i = 0; i < columns.length; i++) {
      double amount = amount(row, i);
      if (amount == 0) {
        continue;
      }
      int ofAddends = Math.min(addends[i] - 2, 3);
      boolean equal = isExact(amount, i);
      int digits = equal ? 0 : roundedDigits(amount, i);
      balance += equal || digits > 0 ? 1 : -1;
      if (equal && addends[i] > 1) {
        exact += CellValue.significantDigits(row.value(columns[i]).text()).length() + ofAddends;
      } else if (digits > 0) {
        rounded += digits + ofAddends;
      }
    }
    return balance < 0 ? new Evidence(0, 0) : new Evidence(exact, rounded);
  }

  boolean matchesFirstColumn(Row row) {
    return isExact(amount(row, 0), 0) || roundedDigits(amount(row, 0), 0) > 0;
  }

  /** Tells whether some number of the row is within 1% of the sum, or of the mean. */
  boolean isNear(Row row, boolean mean) {
    return IntStream.range(0, columns.length)
        .anyMatch(i -> Math.abs(amount(row, i) * (mean ? addends[i] : 1) / amounts[i] - 1) < 0.01);
  }

  private boolean isExact(double amount, int i) {
    return Math.abs(amount / amounts[i] - 1) < SAME;
  }

  /** Counts the digits that agree where rounding explains the rest, and else returns 0. */
  private int roundedDigits(double amount, int i) {
    double gap = Math.abs(amount - amounts[i]);
    // Each of 1, 2, 4, 8 is one more than the sum of those before it.
    if (addends[i] < 2 || gap * 20 > Math.abs(amount) || amount == 2 * latest[i]) {
      return 0;
    }
    double unit = Math.min(lastPlace(amount), lastPlace(latest[i]));
    return gap > unit * Rounding.allowance(addends[i]) * 1.001
        ? 0
        : (int) Math.log10(Math.abs(amount) / (2 * gap + unit));
  }

  /** Returns 100 for 1,200 and 0.1 for 3.5. */
  private static double lastPlace(double amount) {
    return Double.isFinite(amount)
        ? Math.pow(10, -BigDecimal.valueOf(amount).stripTrailingZeros().scale())
        : 0;
  }

  private double amount(Row row, int i) {
    CellValue value = row.value(columns[i]);
    return value.isNumber() ? value.amount(decimalComma.test(columns[i])) : 0;
  }
}
