package org.queriajvm.duckdb.internal;

import org.queriajvm.ErrorCode;
import org.queriajvm.Queria;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.config.StoreConfig;
import org.queriajvm.internal.model.Limits;
import org.queriajvm.internal.port.Catalog;
import org.queriajvm.internal.port.DatasetCache;
import org.queriajvm.internal.port.SqlEngine;
import org.queriajvm.internal.service.QueriaService;

/** The data ports over one store. Opening it starts neither DuckDB nor any request. */
public record Backend(Catalog catalog, SqlEngine engine, DatasetCache cache) {
  public static Backend open(StoreConfig config) {
    throw new QueriaException(ErrorCode.UNSUPPORTED, "No store can be read yet.");
  }

  /** Returns the use cases; closing them closes this backend. */
  public Queria queria(Limits limits) {
    return new QueriaService(catalog, engine, limits);
  }
}
