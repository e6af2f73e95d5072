package org.queriajvm.cli.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times several things in turns, so that a busy moment of the machine slows them all alike. */
final class Race {
  /** Does the thing once, and returns the milliseconds that count. */
  @FunctionalInterface
  interface Lap {
    double millis() throws Exception;
  }

  /** Something whose whole duration counts. */
  @FunctionalInterface
  interface Task {
    void run() throws Exception;
  }

  private final Map<String, Lap> entrants = new LinkedHashMap<>();

  Race enter(String name, Lap lap) {
    entrants.put(name, lap);
    return this;
  }

  Race enterTask(String name, Task task) {
    return enter(name, () -> millisOf(task));
  }

  /** Returns each entrant's median, in the order of entry. */
  Map<String, Double> medians(int warmUps, int runs) throws Exception {
    Map<String, List<Double>> laps = new LinkedHashMap<>();
    for (int round = -warmUps; round < runs; round++) {
      for (Map.Entry<String, Lap> entrant : entrants.entrySet()) {
        double millis = entrant.getValue().millis();
        if (round >= 0) {
          laps.computeIfAbsent(entrant.getKey(), name -> new ArrayList<>()).add(millis);
        }
      }
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    laps.forEach((name, times) -> medians.put(name, median(times)));
    return medians;
  }

  static double millisOf(Task task) throws Exception {
    long start = System.nanoTime();
    task.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
