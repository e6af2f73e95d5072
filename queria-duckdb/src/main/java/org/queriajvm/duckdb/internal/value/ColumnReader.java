package org.queriajvm.duckdb.internal.value;

import java.sql.SQLException;
import java.util.function.UnaryOperator;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.io.Json;

/**
 * How one column of a result becomes Java values.
 *
 * @param conversion what the engine must do to the column first; null for nothing
 */
public record ColumnReader(@Nullable UnaryOperator<String> conversion, Cell cell) {
  /**
   * Reads a value that is not NULL. The driver throws, undeclared, when the heap has no room for
   * it.
   */
  @FunctionalInterface
  public interface Cell {
    @Nullable Object read(DuckDBReadableVector column, long row) throws SQLException;
  }

  public static ColumnReader of(String typeName) {
    TextType type = TypeNames.parse(typeName);
    if (!(type instanceof TextType.Scalar scalar)) {
      return new ColumnReader(
          column ->
              "CAST(to_json(CAST(" + column + " AS " + type.withTextLeaves() + ")) AS VARCHAR)",
          (column, row) -> type.decode(Json.parse(column.getString(row), "A value of the result")));
    }
    Cell direct = direct(scalar.name());
    return direct != null
        ? new ColumnReader(null, direct)
        : new ColumnReader(
            column -> "CAST(" + column + " AS VARCHAR)",
            (column, row) -> scalar.decodeText(column.getString(row)));
  }

  private static @Nullable Cell direct(String type) {
    return switch (type) {
      case "VARCHAR" -> DuckDBReadableVector::getString;
      case "BOOLEAN" -> DuckDBReadableVector::getBoolean;
      case "TINYINT" -> (column, row) -> (long) column.getByte(row);
      case "SMALLINT" -> (column, row) -> (long) column.getShort(row);
      case "INTEGER" -> (column, row) -> (long) column.getInt(row);
      case "BIGINT" -> (column, row) -> Numbers.of(column.getLong(row));
      case "UTINYINT" -> (column, row) -> (long) column.getUint8(row);
      case "USMALLINT" -> (column, row) -> (long) column.getUint16(row);
      case "UINTEGER" -> DuckDBReadableVector::getUint32;
      case "UBIGINT" -> (column, row) -> Numbers.of(column.getUint64(row));
      case "HUGEINT" -> (column, row) -> Numbers.of(column.getHugeInt(row));
      case "UHUGEINT" -> (column, row) -> Numbers.of(column.getUHugeInt(row));
      case "FLOAT" -> (column, row) -> Numbers.of(column.getFloat(row));
      case "DOUBLE" -> (column, row) -> Numbers.of(column.getDouble(row));
      case "DECIMAL" -> (column, row) -> column.getBigDecimal(row).toPlainString();
      default -> null;
    };
  }
}
