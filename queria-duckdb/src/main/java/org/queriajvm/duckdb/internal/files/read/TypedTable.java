package org.queriajvm.duckdb.internal.files.read;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.files.read.Spelling.Reading;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Gives columns of text the types that lose nothing, judged on every row, and writes them. */
final class TypedTable {
  /** What the file itself says of a column's values. */
  enum Kind {
    /** Nothing: they may be anything. */
    CELLS,
    /** They are text, so digits stay text, though dates are still recognised. */
    STRINGS,
    /** They have their final type already. */
    TYPED
  }

  /** A column, with the SQL for its text. */
  record Column(String name, String text, Kind kind) {}

  private static final int SAMPLE_ROWS = 2000;
  private static final int DOUBLE_DIGITS = 15;
  private static final int BIGINT_DIGITS = 18;
  private static final int DECIMAL_DIGITS = 38;
  private static final Pattern SETTABLE_TYPE =
      Pattern.compile(
          "VARCHAR|BOOLEAN|INTEGER|BIGINT|DOUBLE|DATE|TIME|TIMESTAMP|GEOMETRY|DECIMAL\\(\\d\\d?,\\d\\d?\\)");

  private final Workbench bench;
  private final Job job;
  private final String rows;
  private final String filter;
  private final @Nullable String separator;

  /**
   * Takes the rows as SQL that starts with FROM.
   *
   * @param filter follows that SQL to drop empty rows, which have no say in any type
   * @param delimiter null unless the rows come from delimited text
   */
  TypedTable(Workbench bench, Job job, String rows, String filter, @Nullable String delimiter) {
    this.bench = bench;
    this.job = job;
    this.rows = rows;
    this.filter = filter;
    // Semicolons are the custom where the comma is the decimal mark, so there it may be either.
    this.separator =
        delimiter == null
            ? "."
            : job.settings().decimalSeparator() != null || delimiter.equals(";")
                ? job.settings().decimalSeparator()
                : ".";
  }

  void write(List<Column> columns) throws SQLException {
    Map<String, String> declared = declaredTypes(columns);
    List<String> select = new ArrayList<>();
    for (Column column : columns) {
      String type = declared.get(Sql.fold(column.name()));
      String value =
          column.kind() == Kind.TYPED
              ? column.text()
              : type != null ? declared(column, type) : inferred(column);
      select.add(value + " AS " + Sql.name(column.name()));
    }
    // The subquery keeps a column that the user called c0 from shadowing the grid's own.
    bench.writeParquet(
        "SELECT " + String.join(", ", select) + " FROM (SELECT *" + rows + filter + ")",
        job.output());
  }

  /** Returns the text as it is kept, should the column stay text. */
  private String text(Column column) {
    List<String> nullValues = job.settings().nullValues();
    return nullValues.isEmpty()
        ? column.text()
        : "CASE WHEN "
            + Grid.trimmed(column.text())
            + " NOT IN ("
            + nullValues.stream().map(Sql::text).collect(joining(", "))
            + ") THEN "
            + column.text()
            + " END";
  }

  private String trimmed(Column column) {
    return "nullif(" + Grid.trimmed(text(column)) + ", '')";
  }

  /** Returns SQL that starts with FROM and offers the column's trimmed values as v. */
  private String values(Column column, String limit) {
    return " FROM (SELECT " + Grid.ROW + " AS n, " + trimmed(column) + " AS v" + rows + limit + ")";
  }

  private String inferred(Column column) throws SQLException {
    String dated = formatted(column);
    if (dated != null) {
      return dated;
    }
    // Most text shows itself in the first rows, which spares a pass over the rest.
    int readings =
        readings(column, " LIMIT " + SAMPLE_ROWS) == 0 ? 0 : Math.max(0, readings(column, ""));
    String value = trimmed(column);
    if (Reading.POINT_NUMBER.isIn(readings) || Reading.COMMA_NUMBER.isIn(readings)) {
      return column.kind() == Kind.STRINGS ? text(column) : number(column, readings);
    } else if (Reading.DATE.isIn(readings)) {
      return cast(Spelling.date(value), "DATE");
    } else if (Reading.TIMESTAMP.isIn(readings)) {
      return cast(Spelling.date(value), "TIMESTAMP");
    } else if (Reading.ZONED_TIMESTAMP.isIn(readings)) {
      return cast(Spelling.date(value), "TIMESTAMPTZ");
    } else if (Reading.TIME.isIn(readings)) {
      return cast(value, "TIME");
    } else if (Reading.BOOLEAN.isIn(readings) && column.kind() == Kind.CELLS) {
      return cast(value, "BOOLEAN");
    } else if (Reading.YEAR_LAST_DATE.isIn(readings)) {
      job.note(
          column.name()
              + " stays text, as its dates do not start with the year. To read them, set 'date_format', such as \"%d/%m/%Y\" or \"%m/%d/%Y\","
              + job.inSettings()
              + ".");
    }
    return text(column);
  }

  /** Returns the readings that all values allow, or -1 when there are no values. */
  private int readings(Column column, String limit) throws SQLException {
    return bench
        .query(
            "SELECT coalesce(bit_and(" + Spelling.readings("v") + "), -1)" + values(column, limit),
            row -> row.getInt(1))
        .get(0);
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
                "SELECT count(v) > 0 AND count(v) = count(try_strptime(v, "
                    + Sql.text(format)
                    + "))"
                    + values(column, ""),
                row -> row.getBoolean(1))
            .get(0);
    return fits
        ? cast(
            "strptime(" + trimmed(column) + ", " + Sql.text(format) + ")",
            format.matches(".*%-?[HIMSTXc].*") ? "TIMESTAMP" : "DATE")
        : null;
  }

  private String number(Column column, int readings) throws SQLException {
    if (Reading.INTEGER.isIn(readings)) {
      return cast(trimmed(column), "BIGINT");
    }
    boolean point = Reading.POINT_NUMBER.isIn(readings) && !",".equals(separator);
    boolean comma = Reading.COMMA_NUMBER.isIn(readings) && !".".equals(separator);
    if (!point && !comma) {
      return text(column);
    }
    record Digits(
        int whole, int fraction, boolean fitDouble, boolean exponent, @Nullable String separated) {}
    Digits digits =
        bench
            .query(
                "SELECT max(strlen(ltrim(split_part(x, '.', 1), '-+0'))), max(strlen(split_part(x, '.', 2))),"
                    + " bool_and(CASE WHEN strlen(x) <= "
                    + DOUBLE_DIGITS
                    + " THEN true ELSE strlen(trim(replace(x, '.', ''), '-+0')) <= "
                    + DOUBLE_DIGITS
                    + " OR x::DOUBLE::VARCHAR = x END), bool_or(contains(lower(x), 'e')), min(v) FILTER (contains(v, ',') OR contains(v, '.'))"
                    + " FROM (SELECT v, "
                    + Spelling.number("v", !point)
                    + " AS x"
                    + values(column, "")
                    + ") WHERE v IS NOT NULL",
                row ->
                    new Digits(
                        row.getInt(1),
                        row.getInt(2),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        row.getString(5)))
            .get(0);
    if (point && comma && digits.separated() != null) {
      job.note(
          column.name()
              + " stays text, as "
              + Job.quoted(digits.separated())
              + " may have a decimal mark or a separator of thousands."
              + " Set 'decimal_separator' to \".\" or \",\""
              + job.inSettings()
              + ".");
      return text(column);
    }
    String value = Spelling.number(trimmed(column), !point);
    int precision = digits.whole() + digits.fraction();
    if (digits.exponent()) {
      return cast(value, "DOUBLE");
    } else if (digits.fraction() == 0) {
      // More digits than a BIGINT holds make an identifier, not a quantity.
      return digits.whole() <= BIGINT_DIGITS ? cast(value, "BIGINT") : text(column);
    } else if (digits.fitDouble() && digits.whole() <= DOUBLE_DIGITS + 1) {
      return cast(value, "DOUBLE");
    }
    return precision <= DECIMAL_DIGITS
        ? cast(value, "DECIMAL(" + precision + "," + digits.fraction() + ")")
        : text(column);
  }

  private Map<String, String> declaredTypes(List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    Map<String, String> types = new HashMap<>();
    job.settings()
        .types()
        .forEach(
            (name, written) -> {
              String type =
                  written
                      .toUpperCase(Locale.ROOT)
                      .replace(" ", "")
                      .replaceFirst("^(TEXT|STRING)$", "VARCHAR");
              if (names.stream().map(Sql::fold).noneMatch(Sql.fold(name)::equals)) {
                throw job.refusal(
                    "it has no column "
                        + Job.quoted(name)
                        + ", which 'types' names"
                        + job.inSettings()
                        + ". Its columns are "
                        + String.join(", ", names)
                        + ".");
              }
              if (!SETTABLE_TYPE.matcher(type).matches()) {
                throw job.refusal(
                    "the type "
                        + Job.quoted(written)
                        + " cannot be set. Use VARCHAR, BOOLEAN, INTEGER, BIGINT, DOUBLE, \"DECIMAL(p,s)\", DATE, TIME,"
                        + " TIMESTAMP or GEOMETRY"
                        + job.inSettings()
                        + ".");
              }
              types.put(Sql.fold(name), type);
            });
    return types;
  }

  /** Refuses a value that the type cannot hold, where a cast would round it or cut it short. */
  private String declared(Column column, String type) throws SQLException {
    if (type.equals("VARCHAR")) {
      return text(column);
    }
    boolean exact = type.matches("INTEGER|BIGINT|DECIMAL.*");
    boolean numeric = exact || type.equals("DOUBLE");
    String format = job.settings().dateFormat();
    UnaryOperator<String> spelled =
        text ->
            numeric
                ? Spelling.number(text, ",".equals(separator))
                : !type.matches("DATE|TIMESTAMP")
                    ? text
                    : format == null
                        ? Spelling.date(text)
                        : "try_strptime(" + text + ", " + Sql.text(format) + ")";
    String value = spelled.apply("v");
    String converted = "TRY_CAST(" + value + " AS " + type + ")";
    String misfit = converted + " IS NULL";
    if (numeric) {
      String grouping = ",".equals(separator) ? "\\." : ",";
      misfit +=
          " OR NOT "
              + Spelling.matches(
                  "v", "[^" + grouping + "]*|[-+]?\\d{1,3}(" + grouping + "\\d{3})+([.,]\\d+)?");
    }
    if (exact) {
      misfit += " OR " + converted + "::VARCHAR::DOUBLE <> TRY_CAST(" + value + " AS DOUBLE)";
    } else if (type.matches("DATE|TIMESTAMP")) {
      misfit +=
          " OR "
              + converted
              + " <> TRY_CAST("
              + value
              + " AS TIMESTAMP)"
              + (format == null
                  ? " OR NOT " + Spelling.matches("v", "\\d{4}[-/.年][-/.:月日T \\d]*")
                  : "");
    }
    List<List<@Nullable String>> found =
        bench.texts(
            "SELECT n, v"
                + values(column, "")
                + " WHERE v IS NOT NULL AND ("
                + misfit
                + ") LIMIT 1");
    if (!found.isEmpty()) {
      throw job.refusal(
          Job.quoted(String.valueOf(found.get(0).get(1)))
              + " in row "
              + found.get(0).get(0)
              + " of "
              + column.name()
              + " is no "
              + type
              + ". Correct it, list it in 'null_values', or change 'types'"
              + job.inSettings()
              + ".");
    }
    return cast(spelled.apply(trimmed(column)), type);
  }

  private static String cast(String text, String type) {
    return "CAST(" + text + " AS " + type + ")";
  }
}
