package org.queriajvm.internal.service;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.internal.model.ColumnInfo;
import org.queriajvm.internal.model.DatasetInfo;
import org.queriajvm.internal.model.DatasetSummary;
import org.queriajvm.internal.model.License;
import org.queriajvm.internal.model.Provenance;
import org.queriajvm.internal.model.Table;
import org.queriajvm.internal.model.TableInfo;
import org.queriajvm.internal.port.Catalog;
import org.queriajvm.internal.port.Work;
import org.queriajvm.internal.search.CatalogSearch;
import org.queriajvm.internal.text.JsonText;

/** Lists, searches and describes datasets. */
final class CatalogQueries {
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
  private final CatalogSearch search;

  CatalogQueries(Catalog catalog) {
    this.catalog = catalog;
    this.search = new CatalogSearch(catalog);
  }

  ResultTable list(Work work) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (DatasetSummary dataset : catalog.list(work)) {
      rows.add(
          Table.row(dataset.name(), dataset.description().title(), dataset.description().text()));
    }
    return result(LIST, rows, work);
  }

  ResultTable search(SearchRequest request, Work work) {
    return search.search(request, work);
  }

  ResultTable info(String dataset, Work work) {
    return result(INFO, fields(Selection.of(catalog, dataset, null, work), work), work);
  }

  ResultTable infoWithReadme(String dataset, Work work) {
    Selection selection = Selection.of(catalog, dataset, null, work);
    List<List<@Nullable Object>> rows = fields(selection, work);
    addField(rows, "readme", catalog.readme(selection.reference(), work).orElse(null));
    return result(INFO, rows, work);
  }

  ResultTable schema(String dataset, Work work) {
    Selection selection = Selection.of(catalog, dataset, null, work);
    JoinPartners partners = new JoinPartners(catalog, selection.dataset());
    List<List<@Nullable Object>> rows = new ArrayList<>();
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
    noteGaps(selection, work);
    catalog.readingNotes(selection.reference(), List.of(), work).forEach(work::note);
    return result(SCHEMA, rows, work);
  }

  ResultTable columns(String dataset, @Nullable String table, Work work) {
    Selection selection = Selection.of(catalog, dataset, table, work);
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
                column.key()));
      }
    }
    List<String> problems = problems(selection);
    if (rows.isEmpty() && selection.scope() == Selection.Scope.TABLE && !problems.isEmpty()) {
      throw new QueriaException(ErrorCode.UNSUPPORTED, String.join(" ", problems));
    }
    noteGaps(selection, work);
    catalog.readingNotes(selection.reference(), selection.tables(), work).forEach(work::note);
    return result(COLUMNS, rows, work);
  }

  private static List<List<@Nullable Object>> fields(Selection selection, Work work) {
    DatasetInfo dataset = selection.dataset();
    if (selection.scope() != Selection.Scope.DATASET) {
      work.note(
          "These fields describe the whole dataset "
              + dataset.name()
              + ". For its tables use get_schema and get_columns (queria schema, queria columns).");
    }
    Provenance provenance = dataset.provenance();
    Set<String> licenseIds = new LinkedHashSet<>();
    Set<String> licenseUrls = new LinkedHashSet<>();
    for (License license : provenance.licenses()) {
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
    addField(rows, "source_url", provenance.sourceUrl());
    addField(rows, "repository_url", provenance.repositoryUrl());
    addField(rows, "schedule", provenance.schedule());
    addField(rows, "tags_json", jsonArray(dataset.description().tags()));
    addField(rows, "schemas_json", jsonArray(schemas));
    addField(rows, "version", dataset.version());
    addField(rows, "updated_at", dataset.updatedAt());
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

  private static void noteGaps(Selection selection, Work work) {
    if (selection.tables().isEmpty()) {
      work.note(
          "No tables are listed here. A hidden table can still be queried and described by name.");
    }
    List<String> problems = problems(selection);
    for (String problem : problems.subList(0, Math.min(problems.size(), MOST_PROBLEM_NOTES))) {
      work.note(problem);
    }
    if (problems.size() > MOST_PROBLEM_NOTES) {
      work.note(
          (problems.size() - MOST_PROBLEM_NOTES)
              + " more tables cannot be read. Ask for the columns of one to see why.");
    }
  }

  private static List<String> problems(Selection selection) {
    List<String> problems = new ArrayList<>();
    for (TableInfo table : selection.tables()) {
      if (table.problem() != null) {
        problems.add(
            SqlNames.of(selection.dataset(), table) + " cannot be read: " + table.problem());
      }
    }
    return problems;
  }

  private static ResultTable result(
      List<String> columns, List<List<@Nullable Object>> rows, Work work) {
    return Table.of(columns, rows).withNotes(work.notes());
  }
}
