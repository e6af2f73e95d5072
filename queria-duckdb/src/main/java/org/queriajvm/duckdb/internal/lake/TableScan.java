package org.queriajvm.duckdb.internal.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.common.sql.SqlRunner;
import org.queriajvm.duckdb.internal.store.StoredFile;

/** Writes the query that gives a table's rows from local files. */
public final class TableScan {
  /** Files that one reader call can take together. */
  private record Shape(List<FileField> fields, Map<Long, String> constants, boolean hasDeletes) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shape shape
          && hasDeletes == shape.hasDeletes
          && constants.equals(shape.constants)
          && (fields == shape.fields
              || FileField.signature(fields).equals(FileField.signature(shape.fields)));
    }

    @Override
    public int hashCode() {
      return Objects.hash(FileField.signature(fields), constants, hasDeletes);
    }
  }

  /** Each reader call adds to the time that every statement takes to bind. */
  private static final int MOST_CALLS_IN_ORDER = 32;

  private record Group(Shape shape, List<DataFile> files) {}

  private TableScan() {}

  /** Needs the footers of the data files, and the delete files, to be on disk. */
  public static String sql(SqlRunner engine, LakeTable table, Function<StoredFile, Path> finder)
      throws SQLException {
    // In a folder, finding a file follows its links, so that is done once.
    IdentityHashMap<StoredFile, Path> found = new IdentityHashMap<>();
    Function<StoredFile, Path> locate = file -> found.computeIfAbsent(file, finder);
    StringJoiner union =
        new StringJoiner(" UNION ALL ").setEmptyValue(nulls(table.columns()) + " WHERE false");
    for (Group group : groups(table, FileLayouts.read(engine, table, locate))) {
      union.add(
          scan(table, group.shape(), group.files(), locate)
              + (group.shape().hasDeletes()
                  ? Deletions.clause(engine, group.files(), locate)
                  : ""));
    }
    table.inlinedRows().forEach(union::add);
    return union.toString();
  }

  /** Keeps the files in their order, as DuckLake does, unless that would be slow. */
  private static List<Group> groups(LakeTable table, List<List<FileField>> layouts) {
    List<Group> inOrder = new ArrayList<>();
    for (int i = 0; i < layouts.size(); i++) {
      DataFile file = table.files().get(i);
      Shape shape =
          new Shape(layouts.get(i), partitionValues(file, table.columns()), file.hasDeletes());
      if (i == 0 || !inOrder.get(inOrder.size() - 1).shape().equals(shape)) {
        inOrder.add(new Group(shape, new ArrayList<>()));
      }
      inOrder.get(inOrder.size() - 1).files().add(file);
    }
    if (inOrder.size() <= MOST_CALLS_IN_ORDER && Deletions.fitMask(table.files())) {
      return inOrder;
    }
    Map<Shape, Group> byShape = new LinkedHashMap<>();
    for (Group run : inOrder) {
      byShape
          .computeIfAbsent(run.shape(), key -> new Group(key, new ArrayList<>()))
          .files()
          .addAll(run.files());
    }
    return List.copyOf(byShape.values());
  }

  /** Writes a SELECT of one typed NULL for each column. */
  public static String nulls(List<LakeColumn> columns) {
    return columns.stream()
        .map(column -> column.castText(null) + " AS " + Sql.name(column.name()))
        .collect(joining(", ", "SELECT ", ""));
  }

  private static String scan(
      LakeTable table, Shape shape, List<DataFile> files, Function<StoredFile, Path> locate) {
    return "SELECT "
        + Projection.of(table.columns(), shape.fields(), shape.constants())
        + " FROM "
        + reader(files.stream().map(DataFile::stored), locate)
        + " "
        + Projection.alias(shape.fields());
  }

  /**
   * With hive partitioning on, {@code key=value} folders would add columns and overwrite real ones.
   */
  static String reader(Stream<StoredFile> files, Function<StoredFile, Path> locate) {
    return "read_parquet("
        + Sql.list(files.map(locate).map(Sql::file))
        + ", hive_partitioning = false)";
  }

  private static Map<Long, String> partitionValues(DataFile file, List<LakeColumn> columns) {
    Map<Long, String> values = new HashMap<>();
    for (DataFile.Mapping entry : requireNonNullElse(file.mapping(), List.<DataFile.Mapping>of())) {
      columns.stream()
          .filter(column -> entry.partition() && column.id() == entry.columnId())
          .forEach(
              column ->
                  values.put(
                      column.id(), column.castText(partitionValue(file, entry.sourceName()))));
    }
    return values;
  }

  private static @Nullable String partitionValue(DataFile file, String key) {
    Matcher part =
        Pattern.compile("(?:.*/)?" + Pattern.quote(key) + "=([^/]*)/")
            .matcher(file.stored().path());
    if (!part.lookingAt()) {
      throw new QueriaException(
          ErrorCode.BAD_DATA, "the path of one of its files lacks the partition " + key);
    }
    // In a path a plus is no space, and a percent sign that starts no escape is itself.
    String escaped = part.group(1).replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    return escaped.equals("__HIVE_DEFAULT_PARTITION__") ? null : URLDecoder.decode(escaped, UTF_8);
  }
}
