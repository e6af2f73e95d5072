package org.queriajvm.cli.internal.output;

/** The kinds of column that the formats treat differently. */
enum CellType {
  NUMBER,
  DATE,
  TIME,
  TIMESTAMP,
  OTHER;

  /** Takes DuckDB's name for a type. */
  static CellType of(String type) {
    return switch (type) {
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "BIGNUM", "FLOAT", "DOUBLE" ->
          NUMBER;
      case "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UHUGEINT" -> NUMBER;
      case "DATE" -> DATE;
      case "TIME", "TIME_NS" -> TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> TIMESTAMP;
      default -> type.startsWith("DECIMAL") && !type.endsWith("]") ? NUMBER : OTHER;
    };
  }
}
