package org.queriajvm.duckdb.internal.fetch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.queriajvm.duckdb.internal.cache.Mirror;
import org.queriajvm.duckdb.internal.download.Pieces;

/** Ever wider guesses at the pieces that a statement reads. */
final class Guesses {
  private record Reading(Scan scan, List<OpenFile> files) {}

  private final List<Reading> readings = new ArrayList<>();
  private Map<Pieces, Set<Mirror.Piece>> last = Map.of();
  private long leastGroups = 1;
  private boolean trustsFilters = true;

  void add(List<Scan> scans, List<OpenFile> files) {
    scans.forEach(scan -> readings.add(new Reading(scan, files)));
  }

  Map<Pieces, Set<Mirror.Piece>> first() {
    last = guess();
    return last;
  }

  /** Doubles the row groups under a limit, then takes all row groups, and then has no more. */
  Optional<Map<Pieces, Set<Mirror.Piece>>> wider() {
    Map<Pieces, Set<Mirror.Piece>> before = last;
    while (last.equals(before) && trustsFilters) {
      leastGroups *= 2;
      trustsFilters = leastGroups <= Integer.MAX_VALUE;
      last = guess();
    }
    return last.equals(before) ? Optional.empty() : Optional.of(last);
  }

  private Map<Pieces, Set<Mirror.Piece>> guess() {
    Map<Pieces, Set<Mirror.Piece>> wanted = new LinkedHashMap<>();
    for (Reading reading : readings) {
      Scan scan = reading.scan();
      long rows = 0;
      long groups = 0;
      for (OpenFile file : reading.files()) {
        for (Pieces.RowGroup group : file.pieces().rowGroups()) {
          boolean reached = rows < scan.rowsWanted() || groups < leastGroups;
          if (reached
              && (!trustsFilters || (scan.mayRead(file.file()) && file.mayMatch(scan, group)))) {
            file.piecesOf(scan.columns(), group)
                .forEach(wanted.computeIfAbsent(file.pieces(), key -> new HashSet<>())::add);
            rows += group.rows();
            groups++;
          }
        }
      }
    }
    return wanted;
  }
}
