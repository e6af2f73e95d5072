package org.queriajvm.cli.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.testing.FolderHost;
import org.queriajvm.duckdb.testing.Parcels;

/** What a statement fetches of one large file of small row groups, none of which is cached. */
final class ManyRowGroups {
  private static final String TABLE = "moj.parcels";
  private static final int ID = 654_321;

  private final Rig rig;
  private final Figures figures =
      new Figures(
          "Many row groups",
          "Statement",
          "Row groups",
          "File",
          "Footer",
          "Its chunks",
          "Fetched",
          "Requests",
          "CPU, DuckDB",
          "CPU, host");

  private ManyRowGroups(Rig rig) {
    this.rig = rig;
  }

  static Figures measure(Rig rig) throws Exception {
    ManyRowGroups table = new ManyRowGroups(rig);
    table.measure(Parcels.PREFECTURES);
    table.measure(Parcels.PREFECTURES * 10);
    return table.figures;
  }

  private void measure(int groups) throws Exception {
    Path store = rig.scratch.resolve("parcels-" + groups);
    Parcels parcels = Parcels.write(store, groups);
    int each = groups / Parcels.PREFECTURES;
    add(
        "Lookup",
        store,
        parcels,
        "FROM moj.parcels WHERE id = " + ID,
        String.valueOf(ID),
        "row_group_id = " + ID / Parcels.GROUP_ROWS);
    add(
        "One prefecture",
        store,
        parcels,
        "SELECT count(*), sum(area) FROM moj.parcels WHERE pref = '13'",
        String.valueOf(each * Parcels.GROUP_ROWS),
        "row_group_id // " + each + " = 12 AND path_in_schema IN ('pref', 'area')");
  }

  private void add(
      String name, Path store, Parcels parcels, String sql, String answer, String chunks)
      throws Exception {
    String bare = sql.replace(TABLE, "read_parquet(" + Sql.file(parcels.file()) + ")");
    // A new address is a new store to the cache. A count fetches the catalog alone.
    try (FolderHost host = new FolderHost(store, Duration.ZERO)) {
      rig.queria(host.url(), "sql", "SELECT count(*) AS n FROM " + TABLE).millis("n");
      host.resetCounts();
      double ours = rig.queria(host.url(), "sql", sql).cpuMillis(answer);
      figures.add(
          name,
          String.valueOf(parcels.groups()),
          Figures.size(Files.size(parcels.file())),
          Figures.size(parcels.footerBytes()),
          Figures.size(parcels.bytesOf(chunks)),
          Figures.size(host.bytes()),
          String.valueOf(host.requests()),
          Figures.time(rig.stockDriver(bare).cpuMillis(answer)),
          Figures.time(ours));
    }
  }
}
