package org.queriajvm.duckdb.internal.files.read;

import static org.queriajvm.duckdb.internal.files.read.Spelling.cast;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.files.read.Spelling.Reading;

/** Gives a column the type that loses nothing, and says why a likely one was not given. */
final class InferredTypes {
  private static final int DOUBLE_DIGITS = 15;
  private static final int BIGINT_DIGITS = 18;
  static final int DECIMAL_DIGITS = 38;
  private static final int MAX_NAMED_COLUMNS = 5;

  /** Why columns stay text, though text sorts 9 after 10. */
  private enum Doubt {
    SYMBOL,
    WORD,
    MARKS,
    SAVED_AS_TEXT,
    SEPARATOR,
    DATE_ORDER,
    MONTHS,
    ITEM_NUMBERS,
    DURATIONS,
    LONG_NUMBERS,
    TRIANGLES
  }

  private record Doubted(List<String> columns, String explanation) {}

  private record Digits(
      int whole,
      int fraction,
      boolean fitDouble,
      boolean exponent,
      boolean months,
      boolean items,
      @Nullable String separated) {}

  private final Workbench bench;
  private final Job job;
  private final Body body;
  private final Map<Doubt, Doubted> doubts = new EnumMap<>(Doubt.class);

  InferredTypes(Workbench bench, Job job, Body body) {
    this.bench = bench;
    this.job = job;
    this.body = body;
  }

  /** Returns SQL for the column's values. */
  String read(Column column, Survey survey) throws SQLException {
    String formatted = formatted(column);
    if (formatted != null) {
      return formatted;
    }
    UnaryOperator<String> spelled =
        survey.any(Reading.RESPELLED) ? Spelling::respelled : UnaryOperator.identity();
    String value = spelled.apply(body.trimmed(column.text()));
    if (survey.all(Reading.POINT_NUMBER) || survey.all(Reading.COMMA_NUMBER)) {
      return number(column, survey, spelled);
    } else if (survey.all(Reading.DATE)) {
      return cast(Spelling.date(value), "DATE");
    } else if (survey.all(Reading.TIMESTAMP)) {
      return cast(Spelling.date(value), "TIMESTAMP");
    } else if (survey.all(Reading.ZONED_TIMESTAMP)) {
      return cast(Spelling.date(value), "TIMESTAMPTZ");
    } else if (survey.all(Reading.TIME)) {
      return cast(value, "TIME");
    } else if (survey.all(Reading.DURATION)) {
      return doubt(
          Doubt.DURATIONS,
          column,
          "some times are of 24 hours or more. CAST to INTERVAL to sort or add, or confirm VARCHAR in 'types'");
    } else if (survey.all(Reading.BOOLEAN) && column.kind() == Column.Kind.CELLS) {
      return cast(value, "BOOLEAN");
    } else if (survey.all(Reading.FORMULA_TEXT) && body.delimiter() != null) {
      return "nullif(" + body.trimmed(column.text()) + "[3:-2], '')";
    } else if (survey.all(Reading.YEAR_LAST_DATE)) {
      return doubt(
          Doubt.DATE_ORDER,
          column,
          "the dates do not start with a four-digit year. To read them, set 'date_format', such as \"%d/%m/%Y\", \"%m/%d/%Y\" or \"%y/%m/%d\",");
    } else if (survey.most(Reading.TIMESTAMP)) {
      return misfit(column, survey, Reading.TIMESTAMP, "date");
    } else if (survey.any(Reading.MARKED_NUMBER)
        && survey.most(Reading.MARKED_NUMBER, Reading.POINT_NUMBER, Reading.COMMA_NUMBER)
        && !survey.any(Reading.CODE)) {
      Survey.Group marked = survey.first(Reading.MARKED_NUMBER).orElseThrow();
      return doubt(
          Doubt.MARKS,
          column,
          Job.quoted(marked.example())
              + " in row "
              + marked.row()
              + " holds a unit or another mark. Use replace and CAST to sort or add, or confirm VARCHAR in 'types'");
    } else if (survey.most(Reading.POINT_NUMBER) && !survey.any(Reading.CODE)) {
      return misfit(column, survey, Reading.POINT_NUMBER, "number");
    }
    return body.kept(column.text());
  }

  /** Adds one note for each cause, however many columns share it. */
  void noteDoubts() {
    for (Doubted doubted : doubts.values()) {
      List<String> names = doubted.columns();
      int unnamed = Math.max(0, names.size() - MAX_NAMED_COLUMNS);
      job.note(
          String.join(", ", names.subList(0, names.size() - unnamed))
              + (unnamed > 0 ? " and " + unnamed + " more" : "")
              + (names.size() == 1 ? " stays" : " stay")
              + " text, as "
              + doubted.explanation()
              + job.inSettings()
              + ".");
    }
  }

  private String doubt(Doubt doubt, Column column, String explanation) {
    doubts
        .computeIfAbsent(doubt, key -> new Doubted(new ArrayList<>(), explanation))
        .columns()
        .add(column.name());
    return body.kept(column.text());
  }

  private String misfit(Column column, Survey survey, Reading reading, String noun) {
    Survey.Group odd = survey.firstWithout(reading).orElseThrow();
    String fact =
        Job.quoted(odd.example())
            + " in row "
            + odd.row()
            + " is no "
            + noun
            + ". Use TRY_CAST to sort or add";
    boolean onTop = odd.count() == 1 && odd.equals(survey.groups().get(0));
    return HeaderFinder.isPlaceholder(odd.example())
        ? doubt(
            Doubt.SYMBOL,
            column,
            fact
                + ", or, if it means that the value is missing, set 'null_values: [\""
                + odd.example()
                + "\"]'")
        : doubt(
            Doubt.WORD,
            column,
            fact
                + ", or set "
                + (onTop ? "'header_row' (if that row belongs to the header), " : "")
                + "'null_values' or 'types'");
  }

  /** Returns the column as dates if date_format reads every one of its values. */
  private @Nullable String formatted(Column column) throws SQLException {
    String format = job.settings().dateFormat();
    if (format == null) {
      return null;
    }
    boolean fits =
        bench
            .query(
                "SELECT count(v) > 0 AND count(v) = count("
                    + Spelling.formatted("v", format)
                    + ")"
                    + body.values(column),
                row -> row.getBoolean(1))
            .get(0);
    return fits
        ? cast(
            Spelling.formatted(body.trimmed(column.text()), format),
            format.matches(".*%[zZ].*")
                ? "TIMESTAMPTZ"
                : format.matches(".*%-?[HIMSTXc].*") ? "TIMESTAMP" : "DATE")
        : null;
  }

  private String number(Column column, Survey survey, UnaryOperator<String> spelled)
      throws SQLException {
    if (column.kind() == Column.Kind.STRINGS) {
      return survey.all(Reading.INTEGER) && survey.hasOneLength()
          ? body.kept(column.text())
          : doubt(
              Doubt.SAVED_AS_TEXT,
              column,
              "the numbers were saved as text. Use CAST to sort or add, or set 'types'");
    }
    if (survey.any(Reading.WHITE_TRIANGLE) && survey.any(Reading.BLACK_TRIANGLE)) {
      // Market reports write △ for a rise and ▲ for a fall.
      return doubt(
          Doubt.TRIANGLES, column, "both △ and ▲ are used. If both mean minus, set 'types'");
    }
    survey
        .first(Reading.ROUNDED)
        .ifPresent(
            rounded ->
                job.note(
                    column.name()
                        + " holds "
                        + Job.quoted(rounded.example())
                        + " in row "
                        + rounded.row()
                        + ". If that was a code, Excel has dropped its last digits: export the file from its source again."
                        + " If it is a quantity, set its type to DOUBLE in 'types'"
                        + job.inSettings()
                        + "."));
    String value = spelled.apply(body.trimmed(column.text()));
    if (survey.all(Reading.INTEGER)) {
      return cast(value, "BIGINT");
    }
    boolean point = survey.all(Reading.POINT_NUMBER) && !",".equals(body.decimalSeparator());
    boolean comma = survey.all(Reading.COMMA_NUMBER) && !".".equals(body.decimalSeparator());
    if (!point && !comma) {
      if (body.delimiter() == null) {
        return doubt(
            Doubt.SEPARATOR,
            column,
            "some numbers were saved as text with a decimal comma or points between thousands. Use replace and CAST to sort or add, or confirm VARCHAR in 'types'");
      }
      return job.settings().decimalSeparator() != null
          ? body.kept(column.text())
          : doubt(
              Doubt.SEPARATOR,
              column,
              "the numbers seem to have a decimal comma. If so, set 'decimal_separator' to \",\"");
    }
    Digits digits = digits(column, Spelling.number(spelled.apply("v"), !point));
    if (digits.months()) {
      return doubt(
          Doubt.MONTHS,
          column,
          "the values look like a year and a month, and as numbers 2024.1 and 2024.10 would be one. Set 'date_format' to \"%Y.%m\", or 'types',");
    }
    if (digits.items()) {
      return doubt(
          Doubt.ITEM_NUMBERS,
          column,
          "the values look like item numbers, and as numbers 1.1 and 1.10 would be one. Set VARCHAR or DOUBLE in 'types'");
    }
    if (point && comma && digits.separated() != null) {
      return doubt(
          Doubt.SEPARATOR,
          column,
          Job.quoted(digits.separated())
              + " may have a decimal mark or a separator of thousands. Set 'decimal_separator' to \".\" or \",\"");
    }
    String type = typeHolding(digits);
    if (type != null) {
      return cast(Spelling.number(value, !point), type);
    }
    // More digits than a BIGINT holds make an identifier, not a quantity.
    return digits.fraction() == 0 && !digits.exponent()
        ? body.kept(column.text())
        : doubt(
            Doubt.LONG_NUMBERS,
            column,
            "a DOUBLE would round some of the numbers. If that will do, set DOUBLE in 'types'");
  }

  private Digits digits(Column column, String number) throws SQLException {
    return bench
        .query(
            "SELECT max(strlen(ltrim(split_part(x, '.', 1), '-+0'))), max(strlen(split_part(x, '.', 2))),"
                + " bool_and(CASE WHEN strlen(x) <= "
                + DOUBLE_DIGITS
                + " THEN true ELSE "
                + significant("x")
                + " = "
                + significant("x::DOUBLE::VARCHAR")
                + " END), bool_or(contains(x, 'e') OR contains(x, 'E')), min(v) FILTER (contains(v, ',') OR contains(v, '.')),"
                + " bool_and("
                + Spelling.matches("v", "(19|20)\\d\\d\\.(0?[1-9]|1[0-2])")
                + ") AND bool_or(ends_with(v, '.10')),"
                + " bool_and("
                + Spelling.matches("v", "\\d+(\\.[1-9]\\d?)?")
                + ") AND bool_or(ends_with(v, '.10')) AND bool_or(v LIKE '%._')"
                + " FROM (SELECT v, "
                + number
                + " AS x"
                + body.values(column)
                + ")",
            row ->
                new Digits(
                    row.getInt(1),
                    row.getInt(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    row.getBoolean(6),
                    row.getBoolean(7),
                    row.getString(5)))
        .get(0);
  }

  private static String significant(String number) {
    return "trim(replace(split_part(lower(" + number + "), 'e', 1), '.', ''), '-+0')";
  }

  private static @Nullable String typeHolding(Digits digits) {
    int precision = digits.whole() + digits.fraction();
    if (digits.exponent()) {
      return digits.fitDouble() ? "DOUBLE" : null;
    } else if (digits.fraction() == 0) {
      return digits.whole() <= BIGINT_DIGITS ? "BIGINT" : null;
    } else if (digits.fitDouble() && digits.whole() <= DOUBLE_DIGITS + 1) {
      return "DOUBLE";
    }
    return precision <= DECIMAL_DIGITS
        ? "DECIMAL(" + precision + "," + digits.fraction() + ")"
        : null;
  }
}
