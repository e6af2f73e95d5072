package org.queriajvm.duckdb.internal.value;

import java.math.BigInteger;

/** Keeps a number a number only where JSON can carry it exactly. */
final class Numbers {
  private static final long LARGEST_EXACT = 1L << 53;

  private Numbers() {}

  static Object of(long number) {
    return number >= -LARGEST_EXACT && number <= LARGEST_EXACT
        ? (Object) number
        : Long.toString(number);
  }

  static Object of(BigInteger number) {
    return number.bitLength() < Long.SIZE ? of(number.longValue()) : number.toString();
  }

  static Object of(float number) {
    return Float.isFinite(number) ? (Object) number : Float.toString(number);
  }

  static Object of(double number) {
    return Double.isFinite(number) ? (Object) number : Double.toString(number);
  }
}
