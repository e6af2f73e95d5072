package org.queriajvm.duckdb.internal.files;

import org.queriajvm.internal.port.Work;

/** Plain files that read as a dataset. Safe across threads. */
public interface FileSource {
  String name();

  /** Returns the same object while no file has changed, and needs no DuckDB for known files. */
  FileDataset current(Work work);
}
