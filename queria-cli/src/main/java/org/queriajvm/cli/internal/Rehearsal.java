package org.queriajvm.cli.internal;

import java.util.List;
import java.util.Map;
import org.queriajvm.internal.model.Environment;

/**
 * Runs the usual commands on the demo, so that the launcher can learn which classes to keep in the
 * class-data archive that makes later starts fast.
 */
public final class Rehearsal {
  private static final String QUERY =
      "SELECT g.prefecture, count(*) AS n, avg(population) AS mean FROM census.pref.population p"
          + " JOIN geo.prefectures g ON p.pref_code = g.pref_code GROUP BY 1 ORDER BY 2 LIMIT 5";

  private Rehearsal() {}

  /** Takes a scratch folder, which stands in for the user's home. */
  public static void main(String[] args) {
    Environment environment = new Environment(Map.of("HOME", args[0]));
    for (List<String> command :
        List.of(
            List.of("--demo", "list"),
            List.of("--demo", "search", "人口", "population"),
            List.of("--demo", "search", "人口", "--format", "json"),
            List.of("--demo", "info", "census"),
            List.of("--demo", "schema", "census", "--format", "markdown"),
            List.of("--demo", "columns", "census", "--format", "csv"),
            List.of("--demo", "sql", QUERY))) {
      Main.run(command, environment);
    }
    System.exit(0);
  }
}
