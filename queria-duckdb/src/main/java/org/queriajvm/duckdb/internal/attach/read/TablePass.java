package org.queriajvm.duckdb.internal.attach.read;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.attach.read.ColumnPlan.Spelling;

/**
 * One reading of a table's rows. It writes them as planned, and gathers what the next plan needs.
 */
final class TablePass {
  private static final String DITTO_MARKS = "\"〃″”＂";

  final Omissions omissions = new Omissions();
  final List<ColumnProfile> profiles = new ArrayList<>();
  long kept;
  int firstRow;

  private final RowSource rows;
  private final Layout layout;
  private final List<ColumnPlan> plans;
  private final BitSet filledDown;
  private final @Nullable RowFilter filter;
  private final @Nullable RowLengths lengths;
  private final CsvWriter out;
  private final Set<String> nullValues;
  private final boolean json;
  private final boolean numbered;
  private final boolean padded;
  private final List<@Nullable Row> lastFilled = new ArrayList<>();
  private @Nullable Row waiting;

  TablePass(
      TableJob job,
      RowSource rows,
      Layout layout,
      List<ColumnPlan> plans,
      BitSet filledDown,
      boolean keepTotals,
      CsvWriter out) {
    this.rows = rows;
    this.layout = layout;
    this.plans = plans;
    this.filledDown = filledDown;
    this.out = out;
    numbered = !job.settings().types().isEmpty();
    json = rows.kind() == RowSource.Kind.JSON;
    boolean delimited = rows.kind() == RowSource.Kind.DELIMITED;
    filter =
        json || job.settings().allRows()
            ? null
            : new RowFilter(
                layout, keepTotals, i -> i < plans.size() && plans.get(i).decimalComma());
    lengths = delimited && !layout.header().isEmpty() ? new RowLengths(job, layout) : null;
    padded = delimited && layout.isPadded();
    nullValues = Set.copyOf(job.settings().nullValues());
    widen(plans.size());
  }

  /** A row is judged once the next is known. */
  boolean add(Row row) {
    if (row.number() >= layout.firstRow()) {
      takeWaiting(row);
      waiting = row;
    }
    return true;
  }

  TablePass finish() {
    takeWaiting(null);
    return this;
  }

  void noteShortRows() {
    if (lengths != null) {
      lengths.noteShortRows();
    }
  }

  private void takeWaiting(@Nullable Row next) {
    Row row = waiting;
    if (row == null) {
      return;
    }
    Omissions.Reason reason = filter == null ? null : filter.reasonAgainst(row, next);
    if (reason != null) {
      omissions.setAside(row, reason);
      return;
    } else if (filter != null && filter.keptDoubtfulTotal()) {
      omissions.doubt(row);
    }
    if (lengths != null) {
      lengths.check(row);
    }
    widen(row.end());
    @Nullable String[] record = new String[plans.size() + 1];
    // Only the refusal of a set type needs the row's number.
    record[0] = !numbered ? "0" : Integer.toString(row.number());
    for (int column = 0; column < profiles.size(); column++) {
      String text = take(row, column, column < plans.size() ? plans.get(column) : ColumnPlan.TEXT);
      if (column < plans.size()) {
        record[column + 1] = text;
      }
    }
    out.writeRecord(record);
    firstRow = kept++ == 0 ? row.number() : firstRow;
  }

  private void widen(int width) {
    while (profiles.size() < width) {
      profiles.add(new ColumnProfile());
      lastFilled.add(null);
    }
  }

  private @Nullable String take(Row row, int column, ColumnPlan plan) {
    ColumnProfile profile = profiles.get(column);
    String cell = row.cell(column);
    Row above = lastFilled.get(column);
    if (above != null && cell.length() <= 2 && standsFor(above.cell(column), cell, column)) {
      profile.repeatsDitto |= !filledDown.get(column);
      row.repeat(column, above, column, false);
      cell = row.cell(column);
    }
    if (cell.isEmpty()) {
      profile.blanks++;
      boolean written = !row.written(column).isEmpty() || row.isSavedAsText(column);
      return plan.spelling() == Spelling.TEXT && written && !padded ? row.written(column) : null;
    }
    if (row.isMerged(column)) {
      profile.repeatsMergedCell = true;
    } else if (profile.firstRow == 0) {
      profile.firstRow = row.number();
    }
    if (column < 4 && !profile.hasEqualNeighbours) {
      profile.hasEqualNeighbours = above != null && cell.equals(above.cell(column));
    }
    profile.saysSameAsAbove |= cell.equals("同上");
    lastFilled.set(column, row);
    if (!nullValues.isEmpty() && nullValues.contains(cell)) {
      return null;
    } else if (!profile.isText()) {
      profile.add(row, column, plan.decimalComma());
    }
    return padded && plan.spelling() == Spelling.TEXT
        ? cell
        : plan.spell(row, column, rows.countsDaysFrom1904());
  }

  /** Below a lone sign, as in a table of symbols, a quotation mark is one more of them. */
  private boolean standsFor(String above, String cell, int column) {
    return (filledDown.get(column) && (cell.isEmpty() || cell.equals("同上")))
        || (!json
            && cell.length() == 1
            && DITTO_MARKS.contains(cell)
            && (cell.equals("〃") || above.codePoints().anyMatch(Character::isLetterOrDigit)));
  }
}
