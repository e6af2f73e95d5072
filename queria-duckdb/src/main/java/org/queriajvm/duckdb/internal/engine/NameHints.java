package org.queriajvm.duckdb.internal.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.SqlPosition;
import org.queriajvm.duckdb.internal.attach.ConvertedDataset;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.engine.catalog.Describer;
import org.queriajvm.duckdb.internal.guard.Author;
import org.queriajvm.duckdb.internal.guard.Reference;
import org.queriajvm.duckdb.internal.guard.Refusals;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.names.Datasets;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.guard.names.Mount;
import org.queriajvm.duckdb.internal.guard.names.UnknownName;
import org.queriajvm.duckdb.internal.lake.Lake;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.TableInfo;
import org.queriajvm.spi.text.SqlNames;
import org.queriajvm.spi.text.Suggestions;

/** Says what a mistyped table or column was probably meant to be. */
final class NameHints {
  private static final Pattern FILE_ENDING =
      Pattern.compile("(?i)csv|tsv|parquet|json|jsonl|ndjson|xlsx|db|duckdb|gz|zst|txt");
  private static final int MOST_TITLED = 3;

  private record Candidate(String qualified, String name, @Nullable String title) {}

  private final Datasets datasets;
  private final Describer describer;
  private final Catalog catalog;

  NameHints(Datasets datasets, Describer describer, Catalog catalog) {
    this.datasets = datasets;
    this.describer = describer;
    this.catalog = catalog;
  }

  QueriaException unknownTable(
      UnknownName unknown, Author author, @Nullable SqlPosition position, CallContext context) {
    Reference name = unknown.name();
    if (name.path().size() > 1
        && unknown.dataset().isEmpty()
        && FILE_ENDING.matcher(name.last()).matches()) {
      return author == Author.AGENT
          ? Refusals.of("Reading the file " + name.dotted(), Refusals.Cause.OUTSIDE_DATA, author)
          : new QueriaException(
              ErrorCode.NOT_FOUND,
              "There is no file "
                  + name.dotted()
                  + ". Check its path, and write it in single quotes.",
              null,
              position);
    }
    Mount mount = unknown.dataset().orElse(null);
    if (mount != null) {
      return new QueriaException(
              ErrorCode.NOT_FOUND, inDataset(name, mount, context), null, position)
          .withNext(NextStep.Kind.LIST_TABLES.of(mount.catalog()));
    }
    QueriaException noDataset = unknown.noDataset().orElse(null);
    String problem = inNoDataset(name, noDataset, context);
    return noDataset == null
        ? new QueriaException(ErrorCode.NOT_FOUND, problem, null, position)
        : noDataset.reworded(problem, position);
  }

  /** Returns sentences to add to the engine's message, or nothing. */
  String forColumn(String typed, Binding binding, CallContext context) {
    List<Candidate> columns = new ArrayList<>();
    for (Member table : new LinkedHashSet<>(binding.named().values())) {
      describer
          .table(table, context)
          .ifPresent(
              info ->
                  info.columns()
                      .forEach(
                          column ->
                              columns.add(
                                  new Candidate(
                                      table + "." + SqlNames.of(column.name()),
                                      column.name(),
                                      column.description().title()))));
    }
    // A real column that is out of scope here: the engine's own candidates say more.
    return columns.stream().anyMatch(column -> Sql.same(column.name(), typed))
        ? ""
        : suggest(typed, columns);
  }

  private String inDataset(Reference name, Mount mount, CallContext context) {
    Lake lake = mount.dataset().lake(context);
    List<Candidate> listed = new ArrayList<>();
    List<Candidate> hidden = new ArrayList<>();
    lake.relations()
        .filter(table -> !table.schema().startsWith("_") || name.path().get(1).startsWith("_"))
        .map(table -> new Member(mount, table))
        .forEach(
            table -> {
              Optional<TableInfo> info = describer.table(table, context);
              (info.filter(TableInfo::hidden).isPresent() ? hidden : listed)
                  .add(
                      new Candidate(
                          table.toString(),
                          table.source().name(),
                          info.map(known -> known.description().title()).orElse(null)));
            });
    // A staging table is often named much like the finished one, which is the one to use.
    String suggestion = suggest(name.last(), listed);
    List<String> schemas =
        lake.relations()
            .map(Lake.SchemaObject::schema)
            .filter(schema -> !schema.startsWith("_"))
            .distinct()
            .map(schema -> SqlNames.of(mount.catalog(), schema))
            .toList();
    boolean noSchema =
        name.path().size() == 3
            && lake.schemas().stream().noneMatch(schema -> Sql.same(schema, name.path().get(1)));
    return "There is no table "
        + name.dotted()
        + "."
        + (suggestion.isEmpty() ? suggest(name.last(), hidden) : suggestion)
        + (noSchema && !schemas.isEmpty()
            ? " The schemas are "
                + String.join(", ", schemas.subList(0, Math.min(schemas.size(), 10)))
                + (schemas.size() > 10 ? " and more." : ".")
            : "")
        + (mount.dataset() instanceof ConvertedDataset files
            ? files.source().notesWith(List.of(), context.advice()).stream()
                .map("\nNote: "::concat)
                .collect(Collectors.joining())
            : "");
  }

  private String inNoDataset(
      Reference name, @Nullable QueriaException noDataset, CallContext context) {
    List<Candidate> tables = new ArrayList<>();
    for (DatasetInfo dataset : nearby(context)) {
      dataset.tables().stream()
          .filter(table -> !table.hidden())
          .forEach(
              table ->
                  tables.add(
                      new Candidate(
                          dataset.sqlName(table), table.name(), table.description().title())));
    }
    if (noDataset == null) {
      return "There is no table "
          + name.dotted()
          + ": tables are named <dataset>.<schema>.<table>."
          + suggest(name.last(), tables);
    }
    List<String> namesakes =
        tables.stream()
            .filter(table -> Sql.same(table.name(), name.last()))
            .filter(
                table ->
                    !Sql.fold(table.qualified())
                        .startsWith(Sql.fold(SqlNames.of(name.path().get(0))) + "."))
            .map(Candidate::qualified)
            .limit(MOST_TITLED)
            .toList();
    return noDataset.problem()
        + (namesakes.isEmpty() ? "" : " There is a table " + String.join(" and ", namesakes) + ".");
  }

  /** A hint is worth reading local files for, but not worth a request. */
  private List<DatasetInfo> nearby(CallContext context) {
    return datasets.store().filter(Store::isRemote).isPresent()
        ? catalog.describeAtHand()
        : catalog.describeAll(UnaryOperator.identity(), new CallContext(context.call()));
  }

  private static String suggest(String typed, List<Candidate> candidates) {
    List<String> titled =
        candidates.stream()
            .filter(candidate -> typed.equalsIgnoreCase(candidate.title()))
            .map(Candidate::qualified)
            .limit(MOST_TITLED)
            .toList();
    if (!titled.isEmpty()) {
      return " " + typed + " is a title; the name is " + String.join(" or ", titled) + ".";
    }
    List<Candidate> nearest = Suggestions.nearest(typed, candidates, Candidate::name);
    if (nearest.isEmpty()) {
      nearest =
          Suggestions.nearest(
              typed, candidates, candidate -> requireNonNullElse(candidate.title(), ""));
    }
    return Suggestions.didYouMean(nearest.stream().map(Candidate::qualified).toList());
  }
}
