package org.queriajvm.duckdb.internal.files.read;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import org.queriajvm.duckdb.internal.sql.Sql;

/** SQL that tells what a trimmed text could be, and reads it as that. */
final class Spelling {
  /** One way to read a text. A column gets a type only if every one of its values allows it. */
  enum Reading {
    INTEGER,
    POINT_NUMBER,
    COMMA_NUMBER,
    DATE,
    TIMESTAMP,
    ZONED_TIMESTAMP,
    TIME,
    /** {@code 120:30:00}, or any time of day. */
    DURATION,
    BOOLEAN,
    YEAR_LAST_DATE,
    /** {@code 12%}, {@code (500)}, {@code 3人}: a number only once its marks are understood. */
    MARKED_NUMBER,
    /** Digits with a leading zero, or a phone number. */
    CODE,
    /** {@code ="001"}, which keeps Excel from dropping the zeros. */
    FORMULA_TEXT,
    /** {@code 4.90123E+12}, which is what Excel makes of a long code. */
    ROUNDED,
    /** The other readings hold only after {@link #respelled}. */
    RESPELLED,
    WHITE_TRIANGLE,
    BLACK_TRIANGLE;

    @SuppressWarnings("EnumOrdinal") // The bits never outlive the process.
    int bit() {
      return 1 << ordinal();
    }

    boolean isIn(int bits) {
      return (bits & bit()) != 0;
    }
  }

  private record Era(String name, String letter, LocalDate start) {}

  private static final List<Era> ERAS =
      List.of(
          new Era("明治", "M", LocalDate.of(1868, 1, 1)),
          new Era("大正", "T", LocalDate.of(1912, 7, 30)),
          new Era("昭和", "S", LocalDate.of(1926, 12, 25)),
          new Era("平成", "H", LocalDate.of(1989, 1, 8)),
          new Era("令和", "R", LocalDate.of(2019, 5, 1)));

  // A leading zero makes a code, a long run after "+" a phone number, and 12E3 a part number.
  private static final String POINT_NUMBER =
      "(-?(0|[1-9]\\d*)|\\+(0|[1-9]\\d{0,5})|[-+]?[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?|-?\\.\\d+"
          + "|-?\\d(\\.\\d+[eE][-+]?|[eE][-+])[012]?\\d?\\d";
  private static final String COMMA_NUMBER =
      "(-?(0|[1-9]\\d*)|-?[1-9]\\d{0,2}(\\.\\d{3})+)(,\\d+)?";
  private static final String MARKED_NUMBER =
      "[-+]?#\\s?([%％人名件個歳台戸回点]|世帯|[千万億]+円?|k?[gm]|cm)|\\(#\\)|#-|-?[$€£]#"
              .replace("#", "(0|[1-9][\\d,]*)(\\.\\d+)?")
          + "|-?[1-9]\\d{0,2}([ '\u00A0\u202F]\\d{3})+([.,]\\d+)?";
  private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
  private static final String YEAR_LAST_DATE =
      "([0-3]?\\d[-/.][0-3]?\\d[-/.]|\\d\\d?[- ]"
          + MONTH
          + "[- ]|"
          + MONTH
          + " \\d\\d?,? )(19|20)\\d\\d( .*)?|\\d\\d?/[0-3]?\\d/\\d\\d?( .*)?";
  // Other years are more likely lot numbers, as in the address 1234-5-6. The last two mean "never".
  private static final String DATE =
      "(1[6-9]|2[01])\\d\\d([-/.]\\d\\d?[-/.]\\d\\d?|年\\d\\d?月\\d\\d?日)|[29]999[-/]12[-/]31";
  private static final String TIMESTAMP =
      "(" + DATE + ")[ T]([01]?\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{1,6})?)?";
  private static final String ERA_DATE =
      "^("
          + ERAS.stream().map(era -> era.name() + "|" + era.letter()).collect(joining("|"))
          + ") ?(元|\\d\\d?)[年./] ?(\\d\\d?)[月./] ?(\\d\\d?)日?$";

  private Spelling() {}

  /** Returns SQL for the bits of every reading that the text allows; NULL for NULL. */
  static String readings(String text) {
    int point = Reading.POINT_NUMBER.bit();
    int comma = Reading.COMMA_NUMBER.bit();
    return "CASE WHEN "
        + text
        + " IS NULL THEN NULL"
        + when(
            "TRY_CAST(" + text + " AS BIGINT)::VARCHAR = " + text,
            Reading.INTEGER.bit() | point | comma)
        + " WHEN "
        + matches(text, POINT_NUMBER)
        + " THEN CASE"
        + when("contains(" + text + ", 'E+1')", point | Reading.ROUNDED.bit())
        + when(matches(text, COMMA_NUMBER), point | comma)
        + " ELSE "
        + point
        + " END"
        + when(matches(text, COMMA_NUMBER), comma)
        + when(
            matches(text, DATE) + casts(date(text), "DATE"),
            Reading.DATE.bit() | Reading.TIMESTAMP.bit())
        + when(matches(text, TIMESTAMP) + casts(date(text), "TIMESTAMP"), Reading.TIMESTAMP.bit())
        + when(
            matches(text, TIMESTAMP + "(Z|[-+]\\d\\d(:?\\d\\d)?)")
                + casts(date(text), "TIMESTAMPTZ"),
            Reading.ZONED_TIMESTAMP.bit())
        + when(
            matches(text, "([01]?\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?"),
            Reading.TIME.bit() | Reading.DURATION.bit())
        + when(matches(text, "\\d{1,6}:[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?"), Reading.DURATION.bit())
        + when("lower(" + text + ") IN ('true', 'false')", Reading.BOOLEAN.bit())
        + when(matches(text, YEAR_LAST_DATE), Reading.YEAR_LAST_DATE.bit())
        + when(matches(text, MARKED_NUMBER), Reading.MARKED_NUMBER.bit())
        + when(matches(text, "\\+?\\d+"), Reading.CODE.bit())
        + when(matches(text, "=\"[^\"]*\""), Reading.FORMULA_TEXT.bit())
        + " ELSE 0 END";
  }

  /** Returns SQL for the bits that say why a text needs {@link #respelled}. */
  static String marks(String text) {
    int respelled = Reading.RESPELLED.bit();
    return "CASE"
        + when("prefix(" + text + ", '△')", respelled | Reading.WHITE_TRIANGLE.bit())
        + when("prefix(" + text + ", '▲')", respelled | Reading.BLACK_TRIANGLE.bit())
        + " ELSE "
        + respelled
        + " END";
  }

  /**
   * Returns SQL that rewrites Japanese ways with numbers and dates: full-width digits, △ for minus,
   * the yen sign (a backslash in cp932), eras and weekdays.
   */
  static String respelled(String text) {
    String narrow =
        "translate(" + text + ", '０１２３４５６７８９，．／：＋－−￥（）\u3000', '0123456789,./:+--¥() ')";
    String bare = "regexp_replace(" + narrow + ", ' ?(円|\\([月火水木金土日]\\))$', '')";
    String signed = "regexp_replace(regexp_replace(s, '^[△▲] ?', '-'), '^(-?)[¥\\\\] ?', '\\1')";
    String start =
        "CASE"
            + ERAS.stream()
                .map(
                    era ->
                        " WHEN e.era IN ('"
                            + era.name()
                            + "', '"
                            + era.letter()
                            + "') THEN DATE '"
                            + era.start()
                            + "'")
                .collect(joining())
            + " END";
    String day =
        "TRY_CAST(concat_ws('-', year("
            + start
            + ") - 1 + replace(e.y, '元', '1')::INTEGER, e.m, e.d) AS DATE)";
    // A day before its era began is no date: R1.2.3 is a release.
    String western =
        let(
            "e",
            "regexp_extract(s, " + Sql.text(ERA_DATE) + ", ['era', 'y', 'm', 'd'])",
            "CASE WHEN " + day + " >= " + start + " THEN " + day + "::VARCHAR ELSE s END");
    return let(
        "s",
        bare,
        "CASE WHEN " + matches("s", ERA_DATE) + " THEN " + western + " ELSE " + signed + " END");
  }

  /** Names a value inside an expression, so that its SQL is written once. */
  private static String let(String name, String value, String expression) {
    return "list_transform([" + value + "], lambda " + name + ": " + expression + ")[1]";
  }

  /** Returns SQL for the number as DuckDB spells it: a point, and no separators of thousands. */
  static String number(String text, boolean decimalComma) {
    return decimalComma
        ? "replace(replace(" + text + ", '.', ''), ',', '.')"
        : "replace(" + text + ", ',', '')";
  }

  /**
   * Returns SQL for a date that starts with its year, and any time after it, as DuckDB spells it.
   */
  static String date(String text) {
    return "CASE WHEN contains("
        + text
        + ", '年') OR contains("
        + text
        + ", '.') THEN regexp_replace("
        + text
        + ", '^(\\d+)[.年](\\d+)[.月](\\d+)日?', '\\1-\\2-\\3') ELSE "
        + text
        + " END";
  }

  /** Returns SQL for a date in a {@code strptime} format, or NULL. */
  static String formatted(String text, String format) {
    String moment = "try_strptime(" + text + ", " + Sql.text(format) + ")";
    // DuckDB would take 108.9 for a %Y.%m, and 19801 for a %Y%m.
    boolean runsTogether = format.matches("(%[YymdHMS])+");
    return "CASE WHEN year("
        + moment
        + ") >= 1000"
        + (runsTogether ? " AND strftime(" + moment + ", " + Sql.text(format) + ") = " + text : "")
        + " THEN "
        + moment
        + " END";
  }

  static String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + Sql.text(pattern) + ")";
  }

  static String cast(String text, String type) {
    return "CAST(" + text + " AS " + type + ")";
  }

  private static String casts(String text, String type) {
    return " AND TRY_CAST(" + text + " AS " + type + ") IS NOT NULL";
  }

  private static String when(String condition, int bits) {
    return " WHEN " + condition + " THEN " + bits;
  }
}
