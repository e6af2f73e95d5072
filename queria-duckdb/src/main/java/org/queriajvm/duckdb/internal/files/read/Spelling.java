package org.queriajvm.duckdb.internal.files.read;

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
    BOOLEAN,
    YEAR_LAST_DATE;

    int bit() {
      return switch (this) {
        case INTEGER -> 1;
        case POINT_NUMBER -> 2;
        case COMMA_NUMBER -> 4;
        case DATE -> 8;
        case TIMESTAMP -> 16;
        case ZONED_TIMESTAMP -> 32;
        case TIME -> 64;
        case BOOLEAN -> 128;
        case YEAR_LAST_DATE -> 256;
      };
    }

    boolean isIn(int bits) {
      return (bits & bit()) != 0;
    }
  }

  // A leading zero makes a code, a long run after "+" a phone number, and 12E3 a part number.
  private static final String POINT_NUMBER =
      "(-?(0|[1-9]\\d*)|\\+(0|[1-9]\\d{0,5})|[-+]?[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?|-?\\.\\d+"
          + "|-?\\d(\\.\\d+[eE][-+]?|[eE][-+])[012]?\\d?\\d";
  private static final String COMMA_NUMBER =
      "(-?(0|[1-9]\\d*)|-?[1-9]\\d{0,2}(\\.\\d{3})+)(,\\d+)?";
  private static final String DATE =
      "[12]\\d{3}([-/.]\\d\\d?[-/.]\\d\\d?|年\\d\\d?月\\d\\d?日)|9999[-/]12[-/]31";
  private static final String TIMESTAMP =
      "(" + DATE + ")[ T]([01]?\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{1,6})?)?";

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
            matches(text, "([01]?\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?"), Reading.TIME.bit())
        + when("lower(" + text + ") IN ('true', 'false')", Reading.BOOLEAN.bit())
        + when(
            matches(text, "[0-3]?\\d[-/.][0-3]?\\d[-/.](19|20)\\d\\d( .*)?"),
            Reading.YEAR_LAST_DATE.bit())
        + " ELSE 0 END";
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
        + ", '年') OR "
        + text
        + "[5] = '.' THEN regexp_replace("
        + text
        + ", '^(\\d+)[.年](\\d+)[.月](\\d+)日?', '\\1-\\2-\\3') ELSE "
        + text
        + " END";
  }

  static String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + Sql.text(pattern) + ")";
  }

  private static String casts(String text, String type) {
    return " AND TRY_CAST(" + text + " AS " + type + ") IS NOT NULL";
  }

  private static String when(String condition, int bits) {
    return " WHEN " + condition + " THEN " + bits;
  }
}
