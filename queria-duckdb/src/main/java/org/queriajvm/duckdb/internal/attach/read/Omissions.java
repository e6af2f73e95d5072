package org.queriajvm.duckdb.internal.attach.read;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a table lacks of its file, or has otherwise than written. It all goes into one note. */
final class Omissions {
  /** Why a row is no part of the table. */
  enum Reason {
    TITLE,
    UNITS,
    REPEATED_HEADER,
    TOTAL,
    REMARK,
    ANOTHER_TABLE
  }

  private static final int MOST_NAMED = 3;

  private final Map<Reason, List<Integer>> firstRows = new EnumMap<>(Reason.class);
  private final Map<Reason, Long> counts = new EnumMap<>(Reason.class);
  private final List<String> changes = new ArrayList<>();
  private final List<String> firstDoubts = new ArrayList<>();
  private long doubts;

  void setAside(Row row, Reason reason) {
    if (counts.merge(reason, 1L, Long::sum) <= MOST_NAMED) {
      firstRows.computeIfAbsent(reason, unused -> new ArrayList<>()).add(row.number());
    }
  }

  /** Takes a row that is kept, though it may be a total. */
  void doubt(Row row) {
    if (++doubts <= MOST_NAMED) {
      firstDoubts.add(row.number() + " (" + TableJob.quoted(row.cell(row.first())) + ")");
    }
  }

  boolean has(Reason reason) {
    return counts.containsKey(reason);
  }

  /** Takes a clause about some columns, unless there are none. */
  void changed(String clause, Collection<String> columns) {
    if (!columns.isEmpty()) {
      changes.add(clause + " in " + some(columns, columns.size()));
    }
  }

  void changed(String clause) {
    changes.add(clause);
  }

  static String some(Collection<?> first, long count) {
    return first.stream().limit(MOST_NAMED).map(String::valueOf).collect(joining(", "))
        + (count > MOST_NAMED ? " and " + (count - MOST_NAMED) + " more" : "");
  }

  void note(TableJob job) {
    List<String> rows = new ArrayList<>();
    firstRows.forEach(
        (reason, first) ->
            rows.add(
                (first.size() == 1 ? "row " : "rows ")
                    + some(first, counts.getOrDefault(reason, 0L))
                    + " ("
                    + reason.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                    + ")"));
    List<String> clauses = new ArrayList<>(changes);
    if (!rows.isEmpty()) {
      clauses.add(0, "set aside " + String.join(", ", rows));
    }
    List<Integer> other = firstRows.get(Reason.ANOTHER_TABLE);
    if (other != null) {
      clauses.add(job.setting("header_row", other.get(0)) + " reads the other table");
    }
    if (!clauses.isEmpty()) {
      job.note(String.join("; ", clauses) + ". Every cell is in " + job.asWrittenName() + ".");
    }
    if (doubts > 0) {
      job.note(
          (doubts == 1 ? "row " : "rows ")
              + some(firstDoubts, doubts)
              + " may be a total of other rows, but the figures leave that open, so it is kept. If it is one, leave it out with WHERE, or a sum counts its parts twice.");
    }
  }
}
