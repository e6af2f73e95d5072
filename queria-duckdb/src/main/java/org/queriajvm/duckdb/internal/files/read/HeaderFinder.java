package org.queriajvm.duckdb.internal.files.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.queriajvm.QueriaException;

/** Finds the row that names the columns, and refuses where a person would have to look twice. */
final class HeaderFinder {
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d,.]*\\d([eE][-+]?\\d+)?%?");
  private static final Pattern DATE_OR_TIME =
      Pattern.compile("\\d{1,4}([-/.:年月日T ]+\\d{1,4})+[月日Z]?");
  private static final Pattern YEAR = Pattern.compile("(18|19|20|21)\\d\\d");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i)[-－―‐ー…‥.・*＊?x]+|#?n/?a|null|nan|none|#[a-z/0]+[!?]");
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)未定|不明|不詳|(該当)?(なし|無し)|非公[開表]|秘匿|欠測|tbd|unknown");
  private static final Pattern UNIT = Pattern.compile("[(（\\[].*[)）\\]]");

  private static final Pattern CAPTION = Pattern.compile("[(（【]?単位\\s*[:：].*");
  // A few people and towns have names that end in 名 too.
  private static final Pattern USUAL_NAME =
      Pattern.compile(
          "(?is)(?!(椎|海老|桑|玉)名$).*(名|名称|名前|コード|番号|住所|所在地|区分|分類|種別|種類|項目|内容|備考|都道府県|市区町村)\\s*([(（_].*)?"
              + "|(.*[^a-z])?(id|key|.*name|.*code|type|kind|category|title|address|city|prefecture|email|url|notes?|description)([^a-z].*)?");
  private static final int MAX_PREAMBLE_ROWS = 20;

  private final Job job;
  private final List<HeadRow> rows;
  private final int index;
  private final HeadRow header;

  /** Takes rows that are not empty. Titles are those that fill half the columns or fewer. */
  HeaderFinder(Job job, List<HeadRow> rows) {
    this.job = job;
    this.rows = rows;
    long fullest = rows.stream().mapToLong(row -> row.filled().count()).max().orElseThrow();
    int[] wide =
        IntStream.range(0, rows.size())
            .filter(i -> rows.get(i).filled().count() * 2 > fullest)
            .toArray();
    int start = preambleEnd(rows);
    this.index =
        Arrays.stream(wide)
            .filter(i -> i >= start && !isCaption(rows.get(i)))
            .findFirst()
            .orElse(wide[0]);
    this.header = rows.get(index);
  }

  /** Passes over rows such as "Author, Yamada" that an empty row parts from a wider table. */
  private static int preambleEnd(List<HeadRow> rows) {
    int widest = 0;
    for (int i = 1; i < Math.min(rows.size() - 1, MAX_PREAMBLE_ROWS); i++) {
      widest = Math.max(widest, (int) rows.get(i - 1).filled().count());
      HeadRow row = rows.get(i);
      if (row.number() > rows.get(i - 1).number() + 1
          && row.filled().count() > widest
          && !hasValues(row)
          && hasValues(rows.get(i + 1))) {
        return i;
      }
    }
    return 0;
  }

  private static boolean isCaption(HeadRow row) {
    return row.filled().count() <= 2
        && row.filled().mapToObj(row::cell).anyMatch(CAPTION.asMatchPredicate());
  }

  int find() {
    if (continuesAbove() || continuesBelow()) {
      throw stacked();
    }
    OptionalInt datum =
        IntStream.concat(header.filled().filter(this::looksLikeData), gapsAboveValues())
            .findFirst();
    if (datum.isPresent()) {
      throw job.refusal(
          "the header cannot be told, as row "
              + header.number()
              + " looks like data ("
              + Job.quoted(header.cell(datum.getAsInt()))
              + "). Set 'header_row: none' if there is no header, or the header's row, such as 'header_row: "
              + headerGuess()
              + "',"
              + job.inSettings()
              + ".");
    }
    if (index > 0) {
      job.note(
          "row "
              + header.number()
              + " is read as the header, and the rows above it as a title. To confirm or change that, set 'header_row: "
              + header.number()
              + "'"
              + job.inSettings()
              + ".");
    } else if (!isEvident()) {
      job.note(
          "row "
              + header.number()
              + " ("
              + Job.quoted(header.cell(header.filled().findFirst().orElseThrow()))
              + ") is read as the header, though nothing sets it apart from the rows below. Set 'header_row: none' if it is data, or the header's row, such as 'header_row: "
              + header.number()
              + "',"
              + job.inSettings()
              + ".");
    }
    return header.number();
  }

  /** A word stands above numbers or dates, or is one that columns are often called by. */
  private boolean isEvident() {
    return rows.size() == index + 1
        || namesValues()
        || header.filled().mapToObj(header::cell).anyMatch(USUAL_NAME.asMatchPredicate());
  }

  private boolean namesValues() {
    return header
        .filled()
        .anyMatch(column -> !isMissingValue(header.cell(column)) && standsAboveValues(column));
  }

  /** Returns where a row that is no header has a dash or the like in place of a number or date. */
  private IntStream gapsAboveValues() {
    // An x withholds a figure, but names a coordinate as well.
    return namesValues()
        ? IntStream.empty()
        : header
            .filled()
            .filter(
                column ->
                    standsAboveValues(column)
                        && isPlaceholder(header.cell(column))
                        && !header.cell(column).equalsIgnoreCase("x"));
  }

  private boolean standsAboveValues(int column) {
    return below(column, 1).anyMatch(HeaderFinder::isValue);
  }

  private static boolean isMissingValue(String cell) {
    return isPlaceholder(cell) || NO_VALUE.matcher(cell).matches();
  }

  private int headerGuess() {
    return Stream.of(index + 1, index - 1)
        .filter(i -> i >= 0 && i < rows.size())
        .map(rows::get)
        .filter(row -> !hasValues(row) && (row.filled().count() > 1 || !row.has(0)))
        .findFirst()
        .orElse(header)
        .number();
  }

  /** The row above names groups of columns, without which some names are missing or alike. */
  private boolean continuesAbove() {
    if (index == 0 || hasValues(header)) {
      return false;
    }
    HeadRow above = rows.get(index - 1);
    boolean repeats =
        header.filled().mapToObj(header::cell).distinct().count() < header.filled().count();
    return above.number() == header.number() - 1
        && !isCaption(above)
        && above.filled().count() > 1
        && (repeats
            || above
                .filled()
                .anyMatch(column -> !header.has(column) && below(column, 1).findAny().isPresent()));
  }

  /** The next row has words where all later rows have numbers, or fills the header's gaps. */
  private boolean continuesBelow() {
    if (index + 2 >= rows.size() || hasValues(rows.get(index + 1))) {
      return false;
    }
    HeadRow next = rows.get(index + 1);
    boolean fillsGap = next.filled().anyMatch(column -> !header.has(column));
    boolean leavesGap = !next.has(header.filled().findFirst().orElseThrow());
    int[] labels =
        next.filled()
            .filter(column -> !isPlaceholder(next.cell(column)) && holdsValues(column))
            .toArray();
    if (labels.length == 1) {
      // One word among numbers may just as well be a value, such as "free" among prices.
      return fillsGap
          || leavesGap
          || header.filled().count() == 1
          || UNIT.matcher(next.cell(labels[0])).matches();
    }
    return labels.length > 1 || (fillsGap && leavesGap) || (leavesGap && isStackedFurther());
  }

  /** A thin row, such as one of footnote marks, may lie between two rows of names. */
  private boolean isStackedFurther() {
    HeadRow third = rows.get(index + 2);
    return !hasValues(third)
        && third
                .filled()
                .filter(
                    column ->
                        !isPlaceholder(third.cell(column))
                            && below(column, 3).anyMatch(HeaderFinder::isValue))
                .count()
            > 1;
  }

  private boolean holdsValues(int column) {
    List<String> cells = below(column, 2).filter(cell -> !isPlaceholder(cell)).toList();
    return cells.stream().filter(HeaderFinder::isValue).count() * 10
        >= Math.max(1, cells.size() * 8L);
  }

  private boolean looksLikeData(int column) {
    String name = header.cell(column);
    List<String> cells = below(column, 1).toList();
    if (NUMBER.matcher(name).matches()) {
      return !namesYears()
          || (!cells.isEmpty() && cells.stream().allMatch(YEAR.asMatchPredicate()));
    }
    String shape = shape(name);
    boolean alike =
        !shape.equals(name)
            && cells.stream().filter(cell -> shape(cell).equals(shape)).count() * 2 > cells.size();
    // Files that were glued together repeat the whole header, which is another matter.
    boolean recurs =
        rows.stream()
            .skip(index + 1L)
            .anyMatch(row -> row.cell(column).equals(name) && !row.cells().equals(header.cells()));
    return alike || recurs;
  }

  /** Statistics often have a column for each year. */
  private boolean namesYears() {
    List<String> numbers =
        header.filled().mapToObj(header::cell).filter(NUMBER.asMatchPredicate()).toList();
    List<String> sorted = new ArrayList<>(new TreeSet<>(numbers));
    if (!numbers.get(0).equals(sorted.get(0))) {
      Collections.reverse(sorted);
    }
    return numbers.size() > 1
        && numbers.equals(sorted)
        && numbers.stream().allMatch(YEAR.asMatchPredicate());
  }

  private QueriaException stacked() {
    int first = index;
    while (first > 0
        && rows.get(first - 1).filled().count() > 1
        && header.number() - rows.get(first - 1).number() <= 2) {
      first--;
    }
    int end = index + 1;
    while (end < rows.size() && !hasValues(rows.get(end))) {
      end++;
    }
    end = end == rows.size() ? (first < index ? index + 1 : index + 2) : end;
    List<Integer> numbers = rows.subList(first, end).stream().map(HeadRow::number).toList();
    return job.refusal(
        "the header cannot be told, as it seems to be stacked over several rows. Set 'header_row: "
            + numbers
            + "' to join those rows into names, or the one row that holds the names,"
            + job.inSettings()
            + ".");
  }

  private Stream<String> below(int column, int distance) {
    return rows.stream()
        .skip((long) index + distance)
        .map(row -> row.cell(column))
        .filter(cell -> !cell.isEmpty());
  }

  private static String shape(String cell) {
    return cell.replaceAll("\\d+", "\0");
  }

  private static boolean hasValues(HeadRow row) {
    return row.filled().mapToObj(row::cell).anyMatch(HeaderFinder::isValue);
  }

  private static boolean isValue(String cell) {
    return cell.length() < 60
        && (NUMBER.matcher(cell).matches() || DATE_OR_TIME.matcher(cell).matches());
  }

  static boolean isPlaceholder(String cell) {
    return PLACEHOLDER.matcher(cell).matches();
  }
}
