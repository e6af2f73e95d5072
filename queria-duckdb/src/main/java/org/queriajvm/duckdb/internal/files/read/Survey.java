package org.queriajvm.duckdb.internal.files.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.queriajvm.duckdb.internal.files.read.Spelling.Reading;

/** How the values of one column are spelled. */
record Survey(List<Group> groups) {
  /** The values that allow the same readings, with the first of them and its row. */
  record Group(int readings, long count, long row, String example, int shortest, int longest) {}

  private static final int SAMPLE_ROWS = 2000;
  private static final int MAX_RESPELLED_BYTES = 60;
  private static final int TEXT_ONLY = Reading.CODE.bit() | Reading.RESPELLED.bit();

  /** Looks at every row, except in columns whose first rows already show that they are text. */
  static Map<Column, Survey> of(Workbench bench, Body body, List<Column> columns)
      throws SQLException {
    Map<Column, Survey> surveys = scan(bench, body, columns, " LIMIT " + SAMPLE_ROWS);
    if (bench.count(body.from()) > SAMPLE_ROWS) {
      List<Column> open =
          surveys.keySet().stream()
              .filter(column -> requireNonNull(surveys.get(column)).isOpen())
              .toList();
      surveys.putAll(scan(bench, body, open, ""));
    }
    return surveys;
  }

  /** Stacks the columns into one, so that the long expressions are compiled once however wide. */
  private static Map<Column, Survey> scan(
      Workbench bench, Body body, List<Column> columns, String limit) throws SQLException {
    IdentityHashMap<Column, Survey> surveys = new IdentityHashMap<>();
    columns.forEach(column -> surveys.put(column, new Survey(new ArrayList<>())));
    if (columns.isEmpty()) {
      return surveys;
    }
    String cells = columns.stream().map(Column::text).collect(joining(", ", "[", "]"));
    String sql =
        "WITH head AS (SELECT "
            + Grid.ROW
            + " AS n, "
            + cells
            + " AS cells"
            + body.from()
            + limit
            + "),"
            + " stacked AS (SELECT n, unnest(range("
            + columns.size()
            + ")) AS i, unnest(cells) AS cell FROM head),"
            + " trimmed AS (SELECT n, i, "
            + body.trimmed("cell")
            + " AS v FROM stacked),"
            + " plain AS (SELECT *, "
            + Spelling.readings("v")
            + " AS r FROM trimmed),"
            + " other AS (SELECT *, CASE WHEN r = 0 AND strlen(v) <= "
            + MAX_RESPELLED_BYTES
            + " THEN "
            + Spelling.respelled("v")
            + " END AS w FROM plain)"
            + " SELECT i, CASE WHEN w <> v THEN ("
            + Spelling.readings("w")
            + ") | ("
            + Spelling.marks("v")
            + ") ELSE r END,"
            + " count(*), min(n), left(arg_min(v, n), 100), min(strlen(v)), max(strlen(v)) FROM other GROUP BY 1, 2 HAVING count(v) > 0 ORDER BY 4";
    bench.query(
        sql,
        row ->
            requireNonNull(surveys.get(columns.get(row.getInt(1))))
                .groups()
                .add(
                    new Group(
                        row.getInt(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getString(5),
                        row.getInt(6),
                        row.getInt(7))));
    return surveys;
  }

  private boolean isOpen() {
    return (groups.stream().mapToInt(Group::readings).reduce(-1, (a, b) -> a & b) & ~TEXT_ONLY)
        != 0;
  }

  /** Tells whether there are values, and every one allows this reading. */
  boolean all(Reading reading) {
    return !groups.isEmpty() && firstWithout(reading).isEmpty();
  }

  boolean any(Reading reading) {
    return first(reading).isPresent();
  }

  /** Tells whether half of the values or more allow one of these readings. */
  boolean most(Reading... readings) {
    int wanted = Arrays.stream(readings).mapToInt(Reading::bit).sum();
    return !groups.isEmpty()
        && groups.stream()
                .mapToLong(
                    group -> (group.readings() & wanted) != 0 ? group.count() : -group.count())
                .sum()
            >= 0;
  }

  Optional<Group> first(Reading reading) {
    return groups.stream().filter(group -> reading.isIn(group.readings())).findFirst();
  }

  Optional<Group> firstWithout(Reading reading) {
    return groups.stream().filter(group -> !reading.isIn(group.readings())).findFirst();
  }

  /** Codes have one length; quantities seldom do. */
  boolean hasOneLength() {
    return groups.stream()
            .flatMapToInt(group -> IntStream.of(group.shortest(), group.longest()))
            .distinct()
            .count()
        == 1;
  }
}
