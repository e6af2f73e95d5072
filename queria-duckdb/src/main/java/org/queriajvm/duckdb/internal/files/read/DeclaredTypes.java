package org.queriajvm.duckdb.internal.files.read;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a column as the type that the settings give it. */
final class DeclaredTypes {
  private static final Pattern SETTABLE =
      Pattern.compile(
          "VARCHAR|BOOLEAN|INTEGER|BIGINT|DOUBLE|DATE|TIME|TIMESTAMP|GEOMETRY|DECIMAL\\(\\d\\d?,\\d\\d?\\)");

  private final Workbench bench;
  private final Job job;
  private final Body body;

  DeclaredTypes(Workbench bench, Job job, Body body) {
    this.bench = bench;
    this.job = job;
    this.body = body;
  }

  /**
   * Returns SQL for the values. Refuses one that a cast would round or cut short, unless to a
   * DOUBLE.
   */
  String read(Column column, String written) throws SQLException {
    String type = checked(written);
    if (type.equals("VARCHAR")) {
      return body.kept(column.text());
    }
    List<List<@Nullable String>> found =
        bench.texts(
            "SELECT n, v FROM (SELECT n, v, "
                + respelled("v", type)
                + " AS w"
                + body.values(column)
                + ") WHERE v IS NOT NULL AND ("
                + misfit(type)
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
    return Spelling.cast(spelled(respelled(body.trimmed(column.text()), type), type), type);
  }

  private String checked(String written) {
    String type =
        written
            .toUpperCase(Locale.ROOT)
            .replace(" ", "")
            .replaceFirst("^(TEXT|STRING)$", "VARCHAR");
    if (!SETTABLE.matcher(type).matches()) {
      throw job.refusal(
          "the type "
              + Job.quoted(written)
              + " cannot be set. Use VARCHAR, BOOLEAN, INTEGER, BIGINT, DOUBLE, \"DECIMAL(p,s)\", DATE, TIME, TIMESTAMP or GEOMETRY"
              + job.inSettings()
              + ".");
    }
    return type;
  }

  private String respelled(String text, String type) {
    return isNumeric(type) || (isDated(type) && job.settings().dateFormat() == null)
        ? Spelling.respelled(text)
        : text;
  }

  private String spelled(String text, String type) {
    String format = job.settings().dateFormat();
    if (isNumeric(type)) {
      return Spelling.number(text, hasDecimalComma());
    } else if (isDated(type)) {
      return format == null ? Spelling.date(text) : Spelling.formatted(text, format);
    }
    return text;
  }

  /** Returns a condition on w. */
  private String misfit(String type) {
    String value = spelled("w", type);
    String converted = "TRY_CAST(" + value + " AS " + type + ")";
    List<String> faults = new ArrayList<>(List.of(converted + " IS NULL"));
    if (isNumeric(type)) {
      String grouping = hasDecimalComma() ? "\\." : ",";
      faults.add(
          "NOT "
              + Spelling.matches(
                  "w", "[^" + grouping + "]*|[-+]?\\d{1,3}(" + grouping + "\\d{3})+([.,]\\d+)?"));
      if (!type.equals("DOUBLE")) {
        faults.add(
            converted + "::VARCHAR::DOUBLE IS DISTINCT FROM TRY_CAST(" + value + " AS DOUBLE)");
      }
    } else if (isDated(type)) {
      faults.add(converted + " <> TRY_CAST(" + value + " AS TIMESTAMP)");
      if (job.settings().dateFormat() == null) {
        faults.add("NOT " + Spelling.matches("w", "\\d{4}[-/.年][-/.:月日T \\d]*"));
      }
    }
    return String.join(" OR ", faults);
  }

  private boolean hasDecimalComma() {
    return ",".equals(body.decimalSeparator());
  }

  private static boolean isNumeric(String type) {
    return type.matches("INTEGER|BIGINT|DOUBLE|DECIMAL.*");
  }

  private static boolean isDated(String type) {
    return type.matches("DATE|TIMESTAMP");
  }
}
