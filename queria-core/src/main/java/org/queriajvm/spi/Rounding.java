package org.queriajvm.spi;

/** Published figures are each rounded, so parts seldom add up to their total exactly. */
public final class Rounding {
  private Rounding() {}

  /** Returns how far the sum of so many parts may be from their total, in its last digit. */
  public static double allowance(int parts) {
    return parts < 2 ? 0 : Math.min((parts + 1) / 2.0, Math.sqrt(parts + 1.0));
  }
}
