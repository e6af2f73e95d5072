package org.queriajvm.cli.benchmark;

/** User and system time, and the largest resident size. Either is negative if it is not known. */
record Cost(double cpuMillis, long peakBytes) {
  static final Cost NONE = new Cost(-1, -1);

  String cpu() {
    return cpuMillis < 0 ? "n/a" : Figures.time(cpuMillis);
  }

  String resident() {
    return Figures.size(peakBytes);
  }
}
