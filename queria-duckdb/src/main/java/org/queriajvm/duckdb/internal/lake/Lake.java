package org.queriajvm.duckdb.internal.lake;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live objects of a DuckLake catalog at its newest snapshot.
 *
 * @param dataPath where the writer kept the data files
 * @param snapshotTime when the newest snapshot was made
 */
public record Lake(
    @Nullable String dataPath,
    @Nullable String snapshotTime,
    List<String> schemas,
    List<LakeTable> tables,
    List<View> views,
    List<Macro> macros) {

  /** A table, view or macro. */
  public interface SchemaObject {
    String schema();

    String name();
  }

  /**
   * A view. Its SQL is the publisher's, and unchecked.
   *
   * @param columnAliases names for its first columns
   */
  public record View(
      String schema,
      String name,
      String sql,
      List<String> columnAliases,
      @Nullable String comment,
      Map<String, String> columnComments)
      implements SchemaObject {}

  /** A macro with its overloads. */
  public record Macro(String schema, String name, List<Overload> overloads)
      implements SchemaObject {
    public boolean returnsTable() {
      return overloads.stream().anyMatch(Overload::returnsTable);
    }
  }

  /** One body of a macro. Its SQL is the publisher's, and unchecked. */
  public record Overload(boolean returnsTable, String sql, List<Parameter> parameters) {}

  /** A macro's parameter; the types are DuckLake's names, or {@code unknown}. */
  public record Parameter(
      String name, String type, @Nullable String defaultText, String defaultType) {}

  Lake withTables(List<LakeTable> others) {
    return new Lake(dataPath, snapshotTime, schemas, others, views, macros);
  }

  /** Returns the tables, then the views. */
  public Stream<SchemaObject> relations() {
    return Stream.concat(tables.stream(), views.stream());
  }
}
