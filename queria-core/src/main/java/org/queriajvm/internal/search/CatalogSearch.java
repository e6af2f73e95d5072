package org.queriajvm.internal.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.internal.model.DatasetInfo;
import org.queriajvm.internal.model.Description;
import org.queriajvm.internal.model.Table;
import org.queriajvm.internal.model.TableInfo;
import org.queriajvm.internal.port.Catalog;
import org.queriajvm.internal.port.Work;

/** The search use case. */
public final class CatalogSearch {
  private static final List<String> COLUMNS =
      List.of(
          "entry_type",
          "datasource",
          "schema_name",
          "table_name",
          "column_name",
          "description",
          "title",
          "keys",
          "period");

  private final Catalog catalog;

  public CatalogSearch(Catalog catalog) {
    this.catalog = catalog;
  }

  public ResultTable search(SearchRequest request, Work work) {
    String keyword = request.keyword().strip().toLowerCase(Locale.ROOT);
    if (keyword.isEmpty()) {
      throw new QueriaException(ErrorCode.INVALID_ARGUMENT, "Give a keyword.");
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (DatasetInfo dataset : catalog.describeAll(UnaryOperator.identity(), work)) {
      for (TableInfo table : dataset.tables()) {
        Description about = table.description();
        String text = table.name() + " " + about.title() + " " + about.text();
        if (!table.hidden()
            && rows.size() < request.limit()
            && text.toLowerCase(Locale.ROOT).contains(keyword)) {
          rows.add(
              Table.row(
                  "table",
                  dataset.name(),
                  table.schema(),
                  table.name(),
                  null,
                  about.text(),
                  about.title(),
                  null,
                  table.period()));
        }
      }
    }
    return Table.of(COLUMNS, rows).withNotes(work.notes());
  }
}
