package org.queriajvm.duckdb.internal.files.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Points out totals and footnotes. They stay, as dropping rows on a guess loses data. */
final class StrayRows {
  private static final String TOTAL =
      "(?i)[【(（<＜]?(.*([合総小累][_]*|集)計(金?額|[(（].*)?|総[_]*数|全[_]*国|(.*[都道府県市区町村郡月期]|全国|男女)?[_]*計|(grand |sub)?totals?|sum)[】)）>＞:：]?"
          .replace("_", "\\s\u3000");
  private static final int LONGEST_TOTAL_BYTES = 45;
  private static final String FOOTNOTE =
      "(?is)(※|[(（]?注\\s*[0-9０-９]*[)）:：.]|(出典|資料|出所|備考|source|notes?)\\s*[:：)）]|#\\s).*";
  private static final int LABEL_COLUMNS = 3;
  private static final int TAIL_ROWS = 30;

  private StrayRows() {}

  static void note(Workbench bench, Job job, Body body, List<Column> columns, long lastRow)
      throws SQLException {
    List<String> cells = columns.stream().limit(LABEL_COLUMNS).map(Column::text).toList();
    // A subtotal stands beside its group's name, so it need not be the first thing in its row.
    String total = cells.stream().map(StrayRows::ifTotal).collect(joining(", ", "coalesce(", ")"));
    String first = Grid.trimmed("coalesce(" + String.join(", ", cells) + ")");
    String isStray =
        "total IS NOT NULL OR "
            + Spelling.matches("label", FOOTNOTE)
            + (columns.size() > 1 ? " OR label = " + Sql.text(columns.get(0).name()) : "");
    String labelled =
        " FROM (SELECT *, "
            + Grid.ROW
            + " AS n, "
            + total
            + " AS total, "
            + first
            + " AS label"
            + body.from()
            + ")";
    List<List<@Nullable String>> stray =
        bench.texts(
            "SELECT n, coalesce(total, label)" + labelled + " WHERE " + isStray + " LIMIT 1");
    if (stray.isEmpty()) {
      return;
    }
    long row = Long.parseLong(requireNonNull(stray.get(0).get(0)));
    String filled = Grid.countPresent(columns.stream().map(Column::text));
    String data =
        labelled
            + " WHERE NOT coalesce("
            + isStray
            + ", false) AND "
            + filled
            + " >= "
            + Math.min(2, columns.size());
    if (bench.texts("SELECT n" + data + " LIMIT 1").isEmpty()) {
      // An extract of totals alone counts nothing twice.
      return;
    }
    // Ending the table there must not cost a row of data.
    boolean endsTable = lastRow - row < TAIL_ROWS && bench.count(data + " AND n > " + row) == 0;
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
