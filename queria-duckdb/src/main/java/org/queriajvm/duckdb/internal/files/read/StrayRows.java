package org.queriajvm.duckdb.internal.files.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Points out totals and footnotes. They stay, as dropping rows on a guess loses data. */
final class StrayRows {
  private static final String TOTAL =
      "(?i)([合総小累][\\s\u3000]*計|総[\\s\u3000]*数|(総合|全国|男女)?計|(grand |sub)?totals?|sum)[:：]?";
  private static final String NATION = "全[\\s\u3000]*国";
  private static final int LONGEST_TOTAL_BYTES = 30;
  private static final String FOOTNOTE =
      "(?is)(※|[(（]?注\\s*[0-9０-９]*[)）:：.]|(出典|資料|出所|備考|source|notes?)\\s*[:：)）]|#\\s).*";
  private static final int LABEL_COLUMNS = 3;
  private static final int TAIL_ROWS = 30;

  private StrayRows() {}

  static void note(Workbench bench, Job job, Body body, List<Column> columns, long lastRow)
      throws SQLException {
    List<String> cells = columns.stream().limit(LABEL_COLUMNS).map(Column::text).toList();
    // A subtotal stands beside its group's name, so it need not be the first thing in its row.
    String label =
        Grid.trimmed(
            Stream.concat(cells.stream().skip(1).map(StrayRows::ifTotal), cells.stream())
                .collect(joining(", ", "coalesce(", ")")));
    String isStray =
        Spelling.matches("label", "(" + TOTAL + ")|" + NATION + "|(" + FOOTNOTE + ")")
            + (columns.size() > 1 ? " OR label = " + Sql.text(columns.get(0).name()) : "");
    String labelled =
        " FROM (SELECT *, " + Grid.ROW + " AS n, " + label + " AS label" + body.from() + ")";
    List<List<@Nullable String>> stray =
        bench.texts("SELECT n, label" + labelled + " WHERE " + isStray + " LIMIT 1");
    if (stray.isEmpty()) {
      return;
    }
    long row = Long.parseLong(requireNonNull(stray.get(0).get(0)));
    String filled =
        columns.stream()
            .map(column -> "(" + column.text() + " IS NOT NULL)::INTEGER")
            .collect(joining(", ", "list_sum([", "])"));
    // Ending the table there must not cost a row of data.
    boolean endsTable =
        lastRow - row < TAIL_ROWS
            && bench.count(
                    labelled
                        + " WHERE n > "
                        + row
                        + " AND NOT coalesce("
                        + isStray
                        + ", false) AND "
                        + filled
                        + " >= "
                        + Math.min(2, columns.size()))
                == 0;
    job.note(
        "row "
            + row
            + " ("
            + Job.quoted(String.valueOf(stray.get(0).get(1)))
            + ") looks like a total, a footnote or a second header, and is read as data. "
            + (endsTable
                ? "Filter it out, or end the table before it with 'last_row: "
                    + (row - 1)
                    + "'"
                    + job.inSettings()
                : "Filter such rows out before you count or add")
            + ".");
  }

  private static String ifTotal(String cell) {
    return "CASE WHEN strlen("
        + cell
        + ") <= "
        + LONGEST_TOTAL_BYTES
        + " AND "
        + Spelling.matches(cell, "[\\s\u3000]*(" + TOTAL + ")[\\s\u3000]*")
        + " THEN "
        + cell
        + " END";
  }
}
