package org.queriajvm.duckdb.internal.plan;

import java.util.ArrayList;
import java.util.List;
import org.queriajvm.duckdb.internal.common.sql.DataFault;
import org.queriajvm.duckdb.internal.lake.DataFile;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.lake.TableScan;

/**
 * Finds a smaller table that gives a statement the same result, which spares the footers of the
 * files left out. Unlike a missing chunk, a missing file would go unnoticed: nothing here may
 * guess.
 */
public final class TablePruner {
  private TablePruner() {}

  public static LakeTable of(LakeTable table, List<Scan> scans) {
    if (scans.isEmpty()) {
      return table.withOnly(
          TableScan.nulls(table.columns())
              + " FROM range(1) WHERE error('"
              + DataFault.UNFETCHED
              + "')");
    }
    Long rows =
        scans.stream().allMatch(scan -> scan.columns().isEmpty()) ? table.exactRows() : null;
    if (rows != null) {
      return table.withOnly(TableScan.nulls(table.columns()) + " FROM range(" + rows + ")");
    }
    List<DataFile> kept = new ArrayList<>();
    List<Scan> unfinished = new ArrayList<>(scans);
    long leadingRows = 0;
    boolean leading = true;
    for (int i = 0; i < table.files().size() && !unfinished.isEmpty(); i++) {
      DataFile file = table.files().get(i);
      if (unfinished.stream().anyMatch(scan -> scan.mayRead(file))) {
        kept.add(file);
      }
      // From the first file of another kind on, files may be grouped, and so read in another order.
      leading &= !file.hasDeletes() && file.mapping() == null;
      leadingRows += leading ? file.rows() : 0;
      long given = leadingRows;
      unfinished.removeIf(scan -> scan.stopsThere() && given >= scan.rowsWanted());
    }
    return table.withFiles(kept);
  }
}
