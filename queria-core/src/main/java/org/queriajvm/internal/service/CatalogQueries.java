package org.queriajvm.internal.service;

import org.jspecify.annotations.Nullable;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.internal.port.Catalog;
import org.queriajvm.internal.port.Work;

/** Lists, searches and describes datasets. */
final class CatalogQueries {
  CatalogQueries(Catalog catalog) {}

  ResultTable list(Work work) {
    throw new UnsupportedOperationException();
  }

  ResultTable search(SearchRequest request, Work work) {
    throw new UnsupportedOperationException();
  }

  ResultTable info(String dataset, Work work) {
    throw new UnsupportedOperationException();
  }

  ResultTable infoWithReadme(String dataset, Work work) {
    throw new UnsupportedOperationException();
  }

  ResultTable schema(String dataset, Work work) {
    throw new UnsupportedOperationException();
  }

  ResultTable columns(String dataset, @Nullable String table, Work work) {
    throw new UnsupportedOperationException();
  }
}
