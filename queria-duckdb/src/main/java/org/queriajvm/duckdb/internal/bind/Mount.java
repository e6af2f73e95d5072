package org.queriajvm.duckdb.internal.bind;

import org.queriajvm.duckdb.internal.dataset.Dataset;

/** A dataset under the name by which SQL knows it. */
public record Mount(String catalog, Dataset dataset) {}
