package org.queriajvm.duckdb.internal.attach.read;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.attach.read.CellValue.Family;
import org.queriajvm.duckdb.internal.attach.read.Omissions.Reason;

/**
 * Tells the rows of data from what people put between and below them. For one reading of a file.
 */
final class RowFilter {
  private static final String FOOTNOTE_STARTS = "※＊*(（【[注備出資問おSsNn#";

  private final Layout layout;
  private final ValueColumns columns;
  private final @Nullable TotalLines totals;
  private final int width;
  private final List<Row> repeatable;
  private int previousRow;
  private int gaps;
  private long kept;
  private boolean keptLoneCell;
  private @Nullable Reason previous;

  RowFilter(Layout layout, boolean keepTotals, IntPredicate decimalComma) {
    this.layout = layout;
    columns = layout.valueColumns();
    width =
        Stream.concat(layout.header().stream(), layout.sample().stream())
            .mapToInt(Row::filled)
            .max()
            .orElse(0);
    repeatable =
        layout.top().stream()
            .filter(row -> layout.header().contains(row) || columns.values(row).findAny().isEmpty())
            .toList();
    int left =
        layout.sample().stream()
            .filter(row -> row.filled() * 2 > width)
            .mapToInt(Row::first)
            .min()
            .orElse(0);
    totals = keepTotals ? null : new TotalLines(columns, left, width, decimalComma);
  }

  /**
   * Returns why a row is no data, or null if it is. Takes each row with the one that follows it.
   */
  @Nullable Reason reasonAgainst(Row row, @Nullable Row next) {
    boolean gap = kept > 0 && row.number() > previousRow + 1;
    gaps += gap ? 1 : 0;
    previousRow = row.number();
    if (previous != Reason.ANOTHER_TABLE) {
      // Where every other line is empty, an empty line says nothing.
      previous = judge(row, next, (gap && gaps * 2L <= kept + 1) || (kept > 0 && previous != null));
    }
    if (previous == null) {
      kept++;
      keptLoneCell |= row.filled() == 1;
    }
    return previous;
  }

  /** Tells whether the row that was just kept may be a total. */
  boolean keptDoubtfulTotal() {
    return totals != null && totals.isInDoubt();
  }

  private @Nullable Reason judge(Row row, @Nullable Row next, boolean parted) {
    for (Row above : repeatable) {
      // In a list of one column, a value may well equal the column's name.
      if (row.readsLike(above) && (width > 1 || columns.all().length > 0)) {
        return layout.header().contains(above) ? Reason.REPEATED_HEADER : Reason.TITLE;
      }
    }
    if (kept == 0 && next != null && (columns.holdsUnits(row) || lacksUnits(row, next))) {
      return Reason.UNITS;
    } else if (isRemark(row, parted)) {
      return Reason.REMARK;
    } else if (parted && next != null && startsAnotherTable(row, previous != Reason.TOTAL)) {
      return Reason.ANOTHER_TABLE;
    }
    boolean last = next == null || (width > 1 && next.filled() == 1);
    return totals != null && totals.isTotal(row, last) ? Reason.TOTAL : null;
  }

  /** A row of units may have no more than a dash for each column that has none. */
  private static boolean lacksUnits(Row row, Row next) {
    return row.first() > next.first() && row.filledColumns().allMatch(i -> row.cell(i).equals("-"));
  }

  private boolean isRemark(Row row, boolean parted) {
    boolean lone = row.filled() == 1 && width > 1;
    String text = row.cell(row.first());
    if (!lone && !parted && FOOTNOTE_STARTS.indexOf(text.charAt(0)) < 0) {
      return false;
    }
    boolean footnote = Vocabulary.FOOTNOTE.has(text);
    if (lone) {
      boolean sentence = Vocabulary.SENTENCE.has(text) || Vocabulary.CAPTION.has(text);
      return row.value(row.first()).family() == Family.WORD
          && !Vocabulary.TOTAL.has(text)
          && (footnote
              || columns.contains(row.first())
              || row.span() * 2 > width
              || (!keptLoneCell && (parted || (sentence && columns.all().length > 0))));
    }
    boolean worded = columns.words(row).findAny().isPresent();
    boolean valued =
        columns.values(row).findAny().isPresent() || columns.markers(row).findAny().isPresent();
    boolean thin = row.filled() <= 2 && row.filled() < width;
    return footnote
        ? (worded && (!valued || text.matches("\\P{L}*注\\P{L}*")))
            || (!valued && (row.filled() > width || (parted && row.filled() <= 2)))
        : parted
            && row.filled() == 2
            && (Vocabulary.KEY.has(text)
                || (previous != null && worded && thin && !Vocabulary.TOTAL.has(text)));
  }

  /**
   * Words in place of one row's figures must not end the table, so it takes a usual name or a gap.
   */
  private boolean startsAnotherTable(Row row, boolean gap) {
    long names = columns.words(row).mapToObj(row::cell).distinct().count();
    return names > 0
        && row.filled() > 1
        && columns.values(row).findAny().isEmpty()
        && ((gap && names > 1 && gaps == 1)
            || row.filledColumns().mapToObj(row::cell).anyMatch(Vocabulary.USUAL_NAME::has));
  }
}
