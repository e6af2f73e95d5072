package org.queriajvm.duckdb.internal.fetch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.cache.Mirror;
import org.queriajvm.duckdb.internal.download.Pieces;
import org.queriajvm.duckdb.internal.lake.Column;
import org.queriajvm.duckdb.internal.lake.DataFile;

/** Ever wider guesses at the pieces that a statement reads. */
final class Guesses {
  private record Reading(Scan scan, List<OpenFile> files) {}

  private record Group(OpenFile file, Pieces.RowGroup rowGroup) {}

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
      Set<Column> everywhere = scan.columnsToRankBy();
      long rows = 0;
      long groups = 0;
      for (Group group : inOrderOfNeed(reading)) {
        boolean reached = rows < scan.rowsWanted() || groups < leastGroups;
        group
            .file()
            .piecesOf(reached ? scan.columns() : everywhere, group.rowGroup())
            .forEach(
                piece ->
                    wanted
                        .computeIfAbsent(group.file().pieces(), key -> new HashSet<>())
                        .add(piece));
        rows += group.rowGroup().rows();
        groups++;
      }
    }
    return wanted;
  }

  private List<Group> inOrderOfNeed(Reading reading) {
    Scan scan = reading.scan();
    List<Group> groups = new ArrayList<>();
    for (OpenFile file : reading.files()) {
      for (Pieces.RowGroup group : file.pieces().rowGroups()) {
        if (!trustsFilters || (scan.mayRead(file.file()) && file.mayMatch(scan, group))) {
          groups.add(new Group(file, group));
        }
      }
    }
    Sorting sorting = scan.sorting();
    if (sorting != null) {
      Comparator<DataFile.@Nullable Bounds> order = sorting.likeliestFirst();
      groups.sort(
          (one, other) ->
              order.compare(
                  one.file().bounds(sorting.first(), one.rowGroup()),
                  other.file().bounds(sorting.first(), other.rowGroup())));
    }
    return groups;
  }
}
