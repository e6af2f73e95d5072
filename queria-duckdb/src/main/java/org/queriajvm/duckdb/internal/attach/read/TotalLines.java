package org.queriajvm.duckdb.internal.attach.read;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.attach.read.CellValue.Family;
import org.queriajvm.duckdb.internal.attach.read.RunningSums.Evidence;
import org.queriajvm.spi.japan.JapaneseText;

/**
 * Recognises totals and subtotals, by their labels or by adding up the rows above. A member of a
 * category, such as 全国 or 総数, is data.
 */
final class TotalLines {
  private static final int LABEL_COLUMNS = 3;
  private static final int FURTHEST_LABEL = 8;
  private static final int LONGEST_LABEL = 40;
  private static final int MOST_REMEMBERED = 10_000;
  private static final Pattern COUNT = Pattern.compile("[(（]?[\\d０-９,]+\\p{IsHan}{1,3}[)）]?");
  private static final List<Vocabulary> LABELS =
      List.of(
          Vocabulary.TOTAL,
          Vocabulary.NAMED_TOTAL,
          Vocabulary.BARE_TOTAL,
          Vocabulary.AVERAGE,
          Vocabulary.POSSIBLE_TOTAL);
  private static final Set<String> OTHER_LABELS =
      Set.of(
          "全体", "全社", "全店", "全店舗", "平均", "平均値", "平均点", "sum", "all", "overall", "average", "mean",
          "avg");

  /** Matching digits, and the like, that a row must show before chance is ruled out. */
  private static final int ENOUGH_EVIDENCE = 4;

  private static final int EVIDENCE_OF_A_LABEL = 3;
  private static final int EVIDENCE_OF_NO_LABEL = 2;
  private static final int MOST_PERIODS = 4;
  private static final String ENDS_OF_COUNTS = "設院店舗点所者体人市区町村都道府県域目門署件社校園館名sQＱ)）";
  private static final Pattern ORDINAL = Pattern.compile("[\\p{Nd}一二三四上下前後]+");

  private final int[] columns;
  private final IntPredicate decimalComma;
  private final int labelsEnd;
  private final int width;
  private final Map<String, Optional<Vocabulary>> kinds = new HashMap<>();
  private final RunningSums all;
  private RunningSums sinceTotal;

  /** By the shape of a period's label, since a half year spans the totals of its quarters. */
  private final Map<String, RunningSums> sincePeriod = new HashMap<>();

  private final BitSet everEmpty = new BitSet();
  private final BitSet heldLabels = new BitSet();
  private @Nullable Row previous;
  private boolean afterTotal;
  private boolean anyTotal;
  private boolean doubtful;

  /** {@code left} is the table's first column. */
  TotalLines(ValueColumns columns, int left, int width, IntPredicate decimalComma) {
    this.decimalComma = decimalComma;
    labelsEnd = left + LABEL_COLUMNS;
    this.columns = columns.all();
    this.width = width;
    all = new RunningSums(this.columns, decimalComma);
    sinceTotal = new RunningSums(this.columns, decimalComma);
  }

  /** Takes the rows in order. */
  boolean isTotal(Row row, boolean last) {
    doubtful = false;
    afterTotal = isLabelled(row, last) || namesRowsAbove(row) || isUnlabelled(row, last);
    anyTotal |= afterTotal;
    if (afterTotal) {
      sinceTotal = new RunningSums(columns, decimalComma);
      return true;
    }
    all.add(row);
    sinceTotal.add(row);
    if (!sincePeriod.isEmpty()) {
      sincePeriod.values().forEach(sums -> sums.add(row));
    }
    for (int column = 0; column < labelsEnd; column++) {
      if (!row.has(column)) {
        everEmpty.set(column);
      }
    }
    previous = row;
    return false;
  }

  /** Tells whether the row that was just kept has some signs of a total. */
  boolean isInDoubt() {
    return doubtful;
  }

  private boolean isLabelled(Row row, boolean last) {
    // A subtotal stands beside its group's name, so it need not be the first thing in its row.
    int usualEnd = Math.max(labelsEnd, row.first() + 2);
    for (int column = row.first(); column < row.first() + FURTHEST_LABEL; column++) {
      Vocabulary kind = width > 1 ? kindOf(row.cell(column)) : null;
      if (kind != null
          && (column < usualEnd || heldLabels.get(column) || closesGroup(row, column, kind))
          && labelsTotal(row, column, kind, last)) {
        heldLabels.set(column);
        return true;
      }
    }
    return afterTotal && Vocabulary.DERIVED.has(row.cell(row.first()));
  }

  /** Further right, a label may be any column's value, so the figures must bear out the first. */
  private boolean closesGroup(Row row, int column, Vocabulary kind) {
    return !opensGroup(row, column)
        && (previous == null || !previous.cell(column).equals(row.cell(column)))
        && (addsUp(row, EVIDENCE_OF_A_LABEL)
            || (kind == Vocabulary.TOTAL && sinceTotal.isNear(row, false)));
  }

  /** Spares most cells the patterns, and matches a name that recurs, such as 一般会計, only once. */
  private @Nullable Vocabulary kindOf(String cell) {
    boolean fullWidth = !cell.isEmpty() && cell.charAt(0) >= 'Ａ' && cell.charAt(0) <= 'ｚ';
    String label = fullWidth ? JapaneseText.normalize(cell) : cell;
    boolean possible =
        label.indexOf('計') >= 0
            || label.contains("otal")
            || label.contains("OTAL")
            || (label.length() <= 7
                && !label.isEmpty()
                && label.charAt(0) >= 'A'
                && OTHER_LABELS.contains(label.toLowerCase(Locale.ROOT)));
    if (!possible || label.length() > LONGEST_LABEL) {
      return null;
    } else if (kinds.size() > MOST_REMEMBERED) {
      kinds.clear();
    }
    return kinds
        .computeIfAbsent(label, key -> LABELS.stream().filter(kind -> kind.has(label)).findFirst())
        .orElse(null);
  }

  private boolean labelsTotal(Row row, int column, Vocabulary kind, boolean last) {
    boolean numbers = false;
    boolean words = false;
    for (int i = column + 1; i < row.end(); i++) {
      numbers |= row.has(i) && row.value(i).family() != Family.WORD;
      words = words || isWord(row, i);
    }
    if (words && !numbers) {
      return false;
    }
    return switch (kind) {
      case TOTAL -> numbers || column == row.first();
      case NAMED_TOTAL ->
          !opensGroup(row, column)
              && (last || anyTotal || previous == null || sinceTotal.isNear(row, false));
      case BARE_TOTAL -> !opensGroup(row, column) && (!words || addsUp(row, EVIDENCE_OF_A_LABEL));
      case AVERAGE ->
          column == row.first() && !words && (afterTotal || sinceTotal.isNear(row, true));
      default ->
          !words && (namesGroupAbove(row.cell(column), column) || addsUp(row, EVIDENCE_OF_A_LABEL));
    };
  }

  /** As 2施設 does below two hospitals, and 第1四半期 below three months. */
  private boolean namesRowsAbove(Row row) {
    for (int column = row.first();
        previous != null && column < row.first() + FURTHEST_LABEL;
        column++) {
      String label = row.cell(column);
      String above = previous.cell(column);
      if (!mayNameRows(label, above) || shape(label).equals(shape(above))) {
        continue;
      }
      label = JapaneseText.normalize(label);
      if (Vocabulary.PERIOD.has(label)) {
        if (closesPeriod(row, shape(label), JapaneseText.normalize(above))) {
          return true;
        }
      } else if (column < labelsEnd
          && Vocabulary.COUNT_OF_ROWS.has(label)
          && !Vocabulary.COUNT_OF_ROWS.has(above)) {
        if (closesCount(row, Integer.parseInt(label.replaceAll("[^0-9]", "")))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Spares most cells the patterns, such as those of a column of dates or of prices. */
  private static boolean mayNameRows(String label, String above) {
    if (label.length() < 2 || label.length() > 16) {
      return false;
    }
    char last = label.charAt(label.length() - 1);
    return "期間".indexOf(last) >= 0
        || (label.length() == 2 && "QHＱ".indexOf(label.charAt(0)) >= 0)
        || ((Character.isDigit(label.charAt(0)) || Character.isDigit(label.charAt(1)))
            && ENDS_OF_COUNTS.indexOf(last) >= 0
            && (above.isEmpty() || last != above.charAt(above.length() - 1)));
  }

  private static String shape(String label) {
    return ORDINAL.matcher(label).replaceAll("#");
  }

  private boolean closesCount(Row row, int count) {
    List<RunningSums> counted =
        Stream.of(all, sinceTotal).filter(sums -> count > 1 && sums.rows() == count).toList();
    doubtful |= !counted.isEmpty();
    return counted.stream().anyMatch(sums -> sums.evidence(row).all() > 0) || addsUp(row, 1);
  }

  private boolean closesPeriod(Row row, String shape, String above) {
    boolean belowMonth = Vocabulary.MONTH.has(above);
    if (!belowMonth && !Vocabulary.PERIOD.has(above)) {
      // 年間 may be one plan among others.
      return addsUp(row, 1);
    }
    doubtful |= belowMonth || sincePeriod.containsKey(shape);
    boolean closes =
        Stream.of(sinceTotal, sincePeriod.getOrDefault(shape, all))
            .anyMatch(sums -> sums.evidence(row).all() > 0);
    if (closes && (sincePeriod.size() < MOST_PERIODS || sincePeriod.containsKey(shape))) {
      sincePeriod.put(shape, new RunningSums(columns, decimalComma));
    }
    return closes;
  }

  /** As in "East Total" below East. */
  private boolean namesGroupAbove(String label, int column) {
    String group = previous == null ? "" : previous.cell(column);
    return !group.isEmpty()
        && label.startsWith(group)
        && Vocabulary.BARE_TOTAL.has(label.substring(group.length()));
  }

  private boolean opensGroup(Row row, int column) {
    Row above = previous;
    return row.filledColumns()
        .anyMatch(
            i ->
                i < column
                    && (above == null || (above.has(i) && !row.cell(i).equals(above.cell(i)))));
  }

  private boolean isUnlabelled(Row row, boolean last) {
    int empty = everEmpty.nextClearBit(0);
    while (empty < labelsEnd && row.has(empty)) {
      empty = everEmpty.nextClearBit(empty + 1);
    }
    boolean lacksLabel = empty < Math.min(labelsEnd, row.end());
    return (lacksLabel || (last && !startsWithKey(row)))
        && row.filledColumns()
            .noneMatch(i -> isWord(row, i) || row.value(i).family() == Family.MOMENT)
        && addsUp(row, lacksLabel ? EVIDENCE_OF_NO_LABEL : 0);
  }

  /** A serial number or a year in front names a row of data, even where 1 and 2 make 3. */
  private boolean startsWithKey(Row row) {
    CellValue first = row.value(row.first());
    if (previous == null || columns.length == 0 || columns[0] != row.first() || !first.isNumber()) {
      return false;
    }
    CellValue above = previous.value(row.first());
    return !all.matchesFirstColumn(row)
        || (above.isNumber() && first.amount() == above.amount() + 1);
  }

  /** Counts such as "84施設" may stand in a total's row, as may the rest of a merged label. */
  private static boolean isWord(Row row, int column) {
    return row.value(column).family() == Family.WORD
        && !row.isMerged(column)
        && !COUNT.matcher(row.cell(column)).matches();
  }

  /** A rounded sum is far likelier by chance than an exact one, so a label counts less with it. */
  private boolean addsUp(Row row, int ofLabel) {
    for (RunningSums sums : List.of(all, sinceTotal)) {
      Evidence found = sums.evidence(row);
      if (found.all() + (found.rounded() == 0 ? ofLabel : Math.min(ofLabel, 1)) >= ENOUGH_EVIDENCE
          || (found.exact() > 1 && found.exact() + ofLabel >= ENOUGH_EVIDENCE)) {
        return true;
      }
      doubtful |= found.all() > 0 && found.all() + ofLabel >= ENOUGH_EVIDENCE - 1;
    }
    return false;
  }
}
