package org.queriajvm.duckdb.internal.attach.read;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a trimmed text could be.
 *
 * @param readings the bits of each {@link Reading} that it allows
 * @param text a date or time as DuckDB spells it; a number with plain digits and its separators
 */
record CellValue(int readings, String text) {
  /** Values that can stand in one column. */
  enum Family {
    NUMBER,
    MOMENT,
    MARKED_NUMBER,
    WORD,
    /** An empty cell or a marker, which fits any column. */
    ABSENT
  }

  static final CellValue EMPTY = new CellValue(0, "");

  private static final int NUMBER = Reading.POINT_NUMBER.bit() | Reading.COMMA_NUMBER.bit();
  private static final int DATED = Reading.TIMESTAMP.bit() | Reading.ZONED_TIMESTAMP.bit();
  private static final int MOMENT = DATED | Reading.DURATION.bit() | Reading.YEAR_LAST_DATE.bit();
  private static final int TRIANGLES = Reading.WHITE_TRIANGLE.bit() | Reading.BLACK_TRIANGLE.bit();
  private static final int LONGEST = 100;
  private static final String WIDE = "０１２３４５６７８９，．／：＋－−￥\\（）\u3000";
  private static final String NARROW = "0123456789,./:+--¥¥() ";
  private static final Pattern FLAGGED =
      Pattern.compile("(?:[rpe*※]|[a-e1-9]\\)) +(.+)|(.*\\d)(?: ?[*※]| [rpe)\\]]| [a-e1-9]\\))");
  private static final Pattern WEEKDAY = Pattern.compile(" ?\\([月火水木金土日](曜日?)?\\)");

  static CellValue of(String text) {
    if (text.isEmpty()) {
      return EMPTY;
    } else if (isPlainInteger(text)) {
      return new CellValue(NUMBER, text);
    } else if (text.length() > LONGEST) {
      return new CellValue(0, text);
    }
    int readings = Reading.allowedBy(text);
    Matcher flagged = readings == 0 && mayBeFlagged(text) ? FLAGGED.matcher(text) : null;
    if (flagged != null && flagged.matches()) {
      CellValue number = of(requireNonNullElse(flagged.group(1), flagged.group(2)));
      if (number.isNumber()) {
        return new CellValue(
            number.readings() | Reading.FLAGGED.bit() | Reading.RESPELLED.bit(), number.text());
      }
    }
    String plain = readings == 0 ? respelled(text) : text;
    if (!plain.equals(text)) {
      readings =
          (Reading.allowedBy(plain) & ~Reading.MARKER.bit())
              | Reading.RESPELLED.bit()
              | (text.startsWith("△") ? Reading.WHITE_TRIANGLE.bit() : 0)
              | (text.startsWith("▲") ? Reading.BLACK_TRIANGLE.bit() : 0);
    }
    if ((readings & Reading.SPACED_NUMBER.bit()) != 0) {
      plain = plain.replaceAll("[ '\u00A0\u202F]", "");
      readings = Reading.allowedBy(plain) | Reading.RESPELLED.bit() | (readings & TRIANGLES);
    } else if ((readings & Reading.ROUNDED.bit()) != 0 && !plain.contains("E+1")) {
      readings &= ~Reading.ROUNDED.bit();
    }
    if ((readings & (DATED | Reading.TIME.bit())) == 0) {
      return new CellValue(readings, plain);
    }
    String moment = Moments.spell(plain, (readings & DATED) != 0);
    return moment != null
        ? new CellValue(readings, moment)
        : new CellValue(readings & Reading.DURATION.bit(), text);
  }

  private static boolean mayBeFlagged(String text) {
    return text.indexOf(' ') > 0 || "*※".indexOf(text.charAt(text.length() - 1)) >= 0;
  }

  private static boolean isPlainInteger(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < (i == 0 ? '1' : '0') || c > '9') {
        return false;
      }
    }
    return true;
  }

  /**
   * Rewrites Japanese ways with numbers and dates: full-width digits, △ for minus, the yen sign (a
   * backslash in cp932), eras and weekdays.
   */
  private static String respelled(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int wide = c < 0x80 && c != '\\' ? -1 : WIDE.indexOf(c);
      c = wide >= 0 ? NARROW.charAt(wide) : i == 0 && (c == '△' || c == '▲') ? '-' : c;
      boolean inSign = plain.isEmpty() || (plain.length() == 1 && plain.charAt(0) == '-');
      if (!(inSign && (c == '¥' || c == ' ')) && !(c == '円' && i == text.length() - 1)) {
        plain.append(c);
      }
    }
    String bare = plain.toString().stripTrailing();
    return Moments.withoutEra(
        bare.indexOf('(') > 0 ? WEEKDAY.matcher(bare).replaceFirst("") : bare);
  }

  boolean is(Reading reading) {
    return (readings & reading.bit()) != 0;
  }

  boolean isNumber() {
    return (readings & NUMBER) != 0;
  }

  /** Tells a number, a date or a time from a word or a marker. */
  boolean isValue() {
    return family() != Family.WORD && family() != Family.ABSENT;
  }

  Family family() {
    if (isNumber() || is(Reading.CODE)) {
      return Family.NUMBER;
    } else if ((readings & MOMENT) != 0) {
      return Family.MOMENT;
    } else if (is(Reading.MARKED_NUMBER)) {
      return Family.MARKED_NUMBER;
    }
    return text.isEmpty() || is(Reading.MARKER) ? Family.ABSENT : Family.WORD;
  }

  /** Returns the number as DuckDB spells it: a point, and no separators of thousands. */
  String number(boolean decimalComma) {
    return decimalComma ? text.replace(".", "").replace(',', '.') : text.replace(",", "");
  }

  /** Returns the number, nearly and quickly. Where a comma may group thousands, it does. */
  double amount() {
    return amount(false);
  }

  /** Like {@link #amount()}, in a column whose decimal mark is known. */
  double amount(boolean decimalComma) {
    boolean comma = decimalComma ? is(Reading.COMMA_NUMBER) : !is(Reading.POINT_NUMBER);
    char mark = comma ? ',' : '.';
    double digits = 0;
    double scale = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = digits * 10 + (c - '0');
        scale *= 10;
      } else if (c == mark) {
        scale = 1;
      } else if (c == 'e' || c == 'E') {
        return Double.parseDouble(text);
      }
    }
    return (text.charAt(0) == '-' ? -digits : digits) / Math.max(scale, 1);
  }

  /** Returns a number's digits from the first that is not 0 to the last. */
  static String significantDigits(String number) {
    return number.replaceAll("[eE].*|\\D", "").replaceAll("^0+|0+$", "");
  }
}
