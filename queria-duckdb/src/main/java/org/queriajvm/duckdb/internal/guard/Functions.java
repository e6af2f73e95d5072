package org.queriajvm.duckdb.internal.guard;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which of DuckDB's functions are safe. A test fails when DuckDB has one that is not rated here.
 */
final class Functions {
  /** Table functions that make rows from their arguments alone. */
  static final Set<String> PURE_TABLES =
      Set.of(
          "range",
          "generate_series",
          "unnest",
          "repeat",
          "repeat_row",
          "json_each",
          "json_tree",
          "pg_timezone_names",
          "icu_calendar_names");

  /** Scalars that show settings, take SQL, read the catalog or have side effects. */
  static final Set<String> UNSAFE_SCALARS =
      Set.of(
          "current_setting",
          "getvariable",
          "current_query",
          "json_serialize_plan",
          "json_serialize_sql",
          "json_deserialize_sql",
          "write_log",
          "parse_duckdb_log_message",
          "setseed",
          "nextval",
          "currval",
          "setval",
          "sleep_ms",
          "pg_sleep",
          "pg_get_viewdef",
          "pg_get_constraintdef",
          "get_block_size",
          "index_key",
          "stats",
          "combine",
          "finalize",
          "to_aggregate_state");

  static final Set<String> BUILT_IN_SPATIAL =
      Set.of(
          "st_asbinary",
          "st_asgeojson",
          "st_astext",
          "st_aswkb",
          "st_aswkt",
          "st_crs",
          "st_geomfromgeojson",
          "st_geomfromwkb",
          "st_intersects_extent",
          "st_setcrs");

  private static final Pattern FILE_READER =
      Pattern.compile("(read|parquet)_\\w+|glob|sniff_csv|st_read\\w*");
  private static final Pattern CATALOG_READER =
      Pattern.compile("(duckdb|pragma)_(?!table_sample|storage_info)\\w+");

  private Functions() {}

  static boolean isUnsafeScalar(String name) {
    return UNSAFE_SCALARS.contains(name) || name.startsWith("__");
  }

  static boolean readsFiles(String tableFunction) {
    return FILE_READER.matcher(tableFunction).matches();
  }

  static boolean readsCatalog(String tableFunction) {
    return CATALOG_READER.matcher(tableFunction).matches();
  }

  static boolean needsSpatial(String name) {
    return name.startsWith("st_") && !BUILT_IN_SPATIAL.contains(name);
  }
}
