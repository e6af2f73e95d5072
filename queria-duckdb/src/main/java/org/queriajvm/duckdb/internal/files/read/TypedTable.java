package org.queriajvm.duckdb.internal.files.read;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.queriajvm.duckdb.internal.sql.Sql;

/** Gives columns of text their final names and types, and writes them. */
final class TypedTable {
  private final Workbench bench;
  private final Job job;
  private final Body body;

  TypedTable(Workbench bench, Job job, Body body) {
    this.bench = bench;
    this.job = job;
    this.body = body;
  }

  void write(List<Column> found) throws SQLException {
    List<Column> columns = renamed(found);
    Map<Integer, String> types = new HashMap<>();
    job.settings()
        .types()
        .forEach((name, type) -> types.put(position(columns, name, "types"), type));
    Set<Integer> filled = new HashSet<>();
    job.settings().fillDown().forEach(name -> filled.add(position(columns, name, "fill_down")));
    Map<Column, Survey> surveys =
        Survey.of(
            bench,
            body,
            IntStream.range(0, columns.size())
                .filter(i -> !types.containsKey(i))
                .mapToObj(columns::get)
                .filter(column -> column.kind() != Column.Kind.TYPED)
                .toList());
    InferredTypes inferred = new InferredTypes(bench, job, body);
    List<String> select = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Survey survey = surveys.get(column);
      String type = types.get(i);
      String value =
          survey != null
              ? inferred.read(column, survey)
              : type != null
                  ? new DeclaredTypes(bench, job, body).read(column, type)
                  : column.text();
      select.add((filled.contains(i) ? filledDown(column, value) : value) + " AS v" + i);
    }
    inferred.noteDoubts();
    // The user's names come last, so that a column called c0 cannot shadow the grid's own.
    bench.writeParquet(
        "SELECT "
            + IntStream.range(0, columns.size())
                .mapToObj(i -> "v" + i + " AS " + Sql.name(columns.get(i).name()))
                .collect(Collectors.joining(", "))
            + " FROM (SELECT "
            + String.join(", ", select)
            + body.from()
            + body.filter()
            + (filled.isEmpty() ? "" : " ORDER BY file_row_number")
            + ")",
        job.output());
  }

  /** Only empty cells are filled: one of the null_values stays NULL, as do those below it. */
  private static String filledDown(Column column, String value) {
    return "(last_value(CASE WHEN "
        + Grid.trimmed(column.text())
        + " <> '' THEN ["
        + value
        + "] END IGNORE NULLS) OVER (ORDER BY file_row_number ROWS UNBOUNDED PRECEDING))[1]";
  }

  private List<Column> renamed(List<Column> columns) {
    List<String> names = new ArrayList<>(columns.stream().map(Column::name).toList());
    job.settings().names().forEach((old, name) -> names.set(position(columns, old, "names"), name));
    List<String> unique = ColumnNames.unique(names);
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Column(unique.get(i), columns.get(i).text(), columns.get(i).kind()))
        .toList();
  }

  /** Finds the column that a setting means: by its name, or by its position, as in #1. */
  private int position(List<Column> columns, String name, String setting) {
    List<String> names = columns.stream().map(Column::name).toList();
    return IntStream.concat(
            IntStream.range(0, names.size())
                .filter(i -> Sql.fold(names.get(i)).equals(Sql.fold(name))),
            IntStream.range(0, names.size()).filter(i -> name.equals("#" + (i + 1))))
        .findFirst()
        .orElseThrow(
            () ->
                job.refusal(
                    "it has no column "
                        + Job.quoted(name)
                        + ", which '"
                        + setting
                        + "' names"
                        + job.inSettings()
                        + ". Its columns are "
                        + String.join(", ", names)
                        + "."));
  }
}
