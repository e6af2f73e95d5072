package org.queriajvm.duckdb.internal.files;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.internal.model.DatasetInfo;
import org.queriajvm.internal.model.TableInfo;

/**
 * One version of a dataset made from plain files: the demo's, or the user's own.
 *
 * @param info its version changes whenever a file does
 * @param parquetFiles by table, the Parquet file whose columns are the table's, in order and with
 *     their types; a table that has a {@code problem} has none
 */
public record FileDataset(
    DatasetInfo info, Map<TableInfo, Path> parquetFiles, @Nullable String readme) {}
