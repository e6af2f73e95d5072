package org.queriajvm.internal.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.internal.checks.PartnerRows;
import org.queriajvm.internal.checks.StatementChecks;
import org.queriajvm.internal.search.ColumnKey;
import org.queriajvm.internal.values.ColumnValues;
import org.queriajvm.internal.values.NamedTable;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.ColumnInfo;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.DatasetSummary;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.License;
import org.queriajvm.spi.Provenance;
import org.queriajvm.spi.Table;
import org.queriajvm.spi.TableInfo;
import org.queriajvm.spi.Terms;
import org.queriajvm.spi.text.JsonText;

/** Lists and describes datasets. */
public final class CatalogQueries {
  private static final List<String> LIST = List.of("datasource", "title", "description");
  private static final List<String> INFO = List.of("field", "value");
  private static final List<String> SCHEMA =
      List.of(
          "schema_name", "table_name", "description", "title", "kind", "rows", "period", "joins");
  private static final List<String> COLUMNS =
      List.of(
          "table_name", "column_name", "data_type", "description", "schema_name", "title", "key");
  private static final int MOST_PROBLEM_NOTES = 10;

  private final Catalog catalog;
  private final ColumnValues values;
  private final StatementChecks checks;

  public CatalogQueries(Catalog catalog, ColumnValues values, StatementChecks checks) {
    this.catalog = catalog;
    this.values = values;
    this.checks = checks;
  }

  public ResultTable list(CallContext context) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (DatasetSummary dataset : catalog.list(context)) {
      rows.add(
          Table.row(dataset.name(), dataset.description().title(), dataset.description().text()));
    }
    return result(LIST, rows, context);
  }

  public ResultTable info(String dataset, CallContext context) {
    return result(INFO, fields(Selection.of(catalog, dataset, null, context), context), context);
  }

  public ResultTable infoWithReadme(String dataset, CallContext context) {
    Selection selection = Selection.of(catalog, dataset, null, context);
    List<List<@Nullable Object>> rows = fields(selection, context);
    addField(rows, "readme", nearestReadme(selection, context).orElse(null));
    return result(INFO, rows, context);
  }

  /** Returns the table's own guide, or else its schema's, or else the dataset's. */
  private Optional<String> nearestReadme(Selection selection, CallContext context) {
    List<String> folders = new ArrayList<>();
    if (selection.scope() != Selection.Scope.DATASET && !selection.tables().isEmpty()) {
      TableInfo table = selection.tables().get(0);
      if (selection.scope() == Selection.Scope.TABLE) {
        folders.add(table.schema() + "/" + table.name());
      }
      folders.add(table.schema());
    }
    for (String folder : folders) {
      Optional<String> guide = catalog.guide(selection.reference(), folder, context);
      if (guide.isPresent()) {
        context.note("The readme is that of " + folder.replace('/', '.') + ".");
        return guide;
      }
    }
    return catalog.readme(selection.reference(), context);
  }

  public ResultTable schema(String dataset, CallContext context) {
    Selection selection = Selection.of(catalog, dataset, null, context);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (PartnerRows counts = checks.partnerRows(context)) {
      JoinPartners partners = new JoinPartners(catalog, selection.dataset(), counts);
      for (TableInfo table : selection.tables()) {
        rows.add(
            Table.row(
                table.schema(),
                table.name(),
                table.description().text(),
                table.description().title(),
                table.view() ? "view" : "table",
                table.rows(),
                table.period(),
                partners.describe(table)));
      }
    }
    noteGaps(selection, context);
    catalog.readingNotes(selection.reference(), List.of(), context).forEach(context::note);
    return result(SCHEMA, rows, context);
  }

  public ResultTable columns(String dataset, @Nullable String table, CallContext context) {
    Selection selection = Selection.of(catalog, dataset, table, context);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (TableInfo selected : selection.tables()) {
      for (ColumnInfo column : selected.columns()) {
        rows.add(
            Table.row(
                selected.name(),
                column.name(),
                column.type(),
                column.description().text(),
                selected.schema(),
                column.description().title(),
                ColumnKey.label(selected, column)));
      }
    }
    List<String> problems = problems(selection);
    if (rows.isEmpty() && selection.scope() == Selection.Scope.TABLE && !problems.isEmpty()) {
      throw new QueriaException(ErrorCode.UNSUPPORTED, String.join(" ", problems));
    }
    noteGaps(selection, context);
    catalog.readingNotes(selection.reference(), selection.tables(), context).forEach(context::note);
    return selection.tables().size() == 1
        ? withValues(rows, selection, context)
        : result(COLUMNS, rows, context);
  }

  private ResultTable withValues(
      List<List<@Nullable Object>> rows, Selection selection, CallContext context) {
    TableInfo table = selection.tables().get(0);
    Map<String, String> held =
        values.of(new NamedTable(selection.reference(), selection.dataset(), table), context);
    List<List<@Nullable Object>> longer = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      List<@Nullable Object> row = new ArrayList<>(rows.get(i));
      row.add(held.get(table.columns().get(i).name()));
      longer.add(Table.row(row.toArray()));
    }
    return result(Stream.concat(COLUMNS.stream(), Stream.of("values")).toList(), longer, context);
  }

  private static List<List<@Nullable Object>> fields(Selection selection, CallContext context) {
    DatasetInfo dataset = selection.dataset();
    Provenance provenance = dataset.provenance();
    boolean whole = selection.scope() == Selection.Scope.DATASET;
    Terms terms = whole ? provenance.allTerms() : provenance.termsOf(selection.tables());
    if (!whole) {
      context.note(
          "But for the licence and the source, these fields describe the whole dataset "
              + dataset.name()
              + ".",
          NextStep.Kind.LIST_TABLES.of(dataset.name()));
    } else if (!terms.equals(provenance.terms())) {
      context.note(
          "Some tables have a licence or a source of their own. Give a table's name to see which.");
    }
    Set<String> licenseIds = new LinkedHashSet<>();
    Set<String> licenseUrls = new LinkedHashSet<>();
    for (License license : terms.licenses()) {
      if (!license.restrictions().isEmpty()) {
        context.note("Mind the licence " + license.label() + ".");
      }
      licenseIds.add(license.id());
      if (license.url() != null) {
        licenseUrls.add(license.url());
      }
    }
    Set<String> schemas = new LinkedHashSet<>();
    for (TableInfo table : Selection.listed(dataset.tables())) {
      schemas.add(table.schema());
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    addField(rows, "datasource", dataset.name());
    addField(rows, "title", dataset.description().title());
    addField(rows, "description", dataset.description().text());
    addField(rows, "license", String.join(", ", licenseIds));
    addField(rows, "license_url", String.join(", ", licenseUrls));
    addField(rows, "source_url", terms.sourceUrls().stream().findFirst().orElse(null));
    addField(rows, "repository_url", provenance.repositoryUrl());
    addField(rows, "schedule", provenance.schedule());
    addField(rows, "tags_json", jsonArray(dataset.description().tags()));
    addField(rows, "schemas_json", jsonArray(schemas));
    addField(rows, "version", dataset.version());
    addField(rows, "updated_at", dataset.updatedAt());
    if (!whole && !selection.tables().isEmpty()) {
      Description schema =
          dataset.schemas().getOrDefault(selection.tables().get(0).schema(), Description.NONE);
      addField(rows, "schema_title", schema.title());
      addField(rows, "schema_description", schema.text());
    }
    return rows;
  }

  private static void addField(
      List<List<@Nullable Object>> rows, String field, @Nullable String value) {
    if (value != null && !value.isBlank()) {
      rows.add(Table.row(field, value));
    }
  }

  private static @Nullable String jsonArray(Collection<String> items) {
    return items.isEmpty() ? null : JsonText.of(List.copyOf(items));
  }

  private static void noteGaps(Selection selection, CallContext context) {
    if (selection.tables().isEmpty()) {
      context.note(
          "No tables are listed here. A hidden table can still be queried and described by name.");
    }
    List<String> problems = problems(selection);
    for (String problem : problems.subList(0, Math.min(problems.size(), MOST_PROBLEM_NOTES))) {
      context.note(context.advice().aboutFile(problem));
    }
    if (problems.size() > MOST_PROBLEM_NOTES) {
      context.note(
          (problems.size() - MOST_PROBLEM_NOTES)
              + " more tables cannot be read. Ask for the columns of one to see why.");
    }
  }

  private static List<String> problems(Selection selection) {
    List<String> problems = new ArrayList<>();
    for (TableInfo table : selection.tables()) {
      if (table.problem() != null) {
        problems.add(selection.dataset().sqlName(table) + " cannot be read: " + table.problem());
      }
    }
    return problems;
  }

  private static ResultTable result(
      List<String> columns, List<List<@Nullable Object>> rows, CallContext context) {
    return Table.of(columns, rows).withNotes(context.notes());
  }
}
