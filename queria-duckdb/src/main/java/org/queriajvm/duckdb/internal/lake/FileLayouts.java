package org.queriajvm.duckdb.internal.lake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.common.sql.SqlRunner;
import org.queriajvm.duckdb.internal.store.StoredFile;

/** Reads from Parquet footers which field of each file feeds which column. */
public final class FileLayouts {
  private record Element(
      String name, long id, int children, boolean repeated, String annotation, String type) {}

  /** Above this, it is quicker to have the engine first find out which files are alike. */
  private static final int FEW_FILES = 16;

  private FileLayouts() {}

  /** Returns the top-level fields of each of the table's files, in the order of the files. */
  public static List<List<FileField>> read(
      SqlRunner engine, LakeTable table, Function<StoredFile, Path> locate) throws SQLException {
    if (table.files().isEmpty()) {
      return List.of();
    }
    List<Path> paths = table.dataFiles().map(locate).toList();
    Map<Path, Path> samples = paths.size() > FEW_FILES ? samples(engine, paths) : Map.of();
    Map<Path, List<Element>> schemas = new HashMap<>();
    engine.query(
        "SELECT file_name, name, coalesce(field_id, -1), coalesce(num_children, 0), repetition_type = 'REPEATED',"
            + " coalesce(converted_type, ''), (type, type_length, converted_type, scale, precision, logical_type, duckdb_type)::VARCHAR"
            + " FROM parquet_schema("
            + listOf(samples.isEmpty() ? paths : samples.values())
            + ")",
        row ->
            schemas
                .computeIfAbsent(Path.of(row.getString(1)), file -> new ArrayList<>())
                .add(
                    new Element(
                        row.getString(2),
                        row.getLong(3),
                        row.getInt(4),
                        row.getBoolean(5),
                        row.getString(6),
                        row.getString(7))));
    List<List<FileField>> layouts = new ArrayList<>();
    Map<Path, Map<List<DataFile.Mapping>, List<FileField>>> known = new HashMap<>();
    for (DataFile file : table.files()) {
      Path path = paths.get(layouts.size());
      Path sample = samples.getOrDefault(path, path);
      layouts.add(
          known
              .computeIfAbsent(sample, key -> new HashMap<>())
              .computeIfAbsent(
                  requireNonNullElse(file.mapping(), List.of()),
                  key -> layout(requireNonNull(schemas.get(sample)), file, table.columns())));
    }
    return layouts;
  }

  /** Maps each file to one that stands for all with the same schema. */
  private static Map<Path, Path> samples(SqlRunner engine, List<Path> files) throws SQLException {
    Map<String, Path> bySchema = new HashMap<>();
    Map<Path, Path> samples = new HashMap<>();
    engine.forEach(
        "SELECT file_name, bit_xor(md5_number(row(*COLUMNS(* EXCLUDE file_name))::VARCHAR))::VARCHAR FROM parquet_schema("
            + listOf(files)
            + ") GROUP BY file_name",
        row -> {
          Path file = Path.of(row.getString(1));
          samples.put(file, bySchema.computeIfAbsent(row.getString(2), schema -> file));
        });
    return samples;
  }

  private static String listOf(Collection<Path> files) {
    return Sql.list(files.stream().distinct().map(Sql::file));
  }

  private static List<FileField> layout(
      List<Element> schema, DataFile file, List<LakeColumn> columns) {
    List<FileField> fields = next(schema.iterator()).children();
    if (DataFile.IN_ORDER.equals(file.mapping())) {
      return byPosition(fields, columns);
    }
    if (file.mapping() != null) {
      return byName(fields, file.mapping(), columns);
    }
    return fields.stream().allMatch(field -> field.id() < 0) ? byPosition(fields, columns) : fields;
  }

  private static FileField next(Iterator<Element> elements) {
    Element element = elements.next();
    FileField group = group(element, elements);
    // In old files a repeated field is a list by itself.
    return element.repeated() && element.id() >= 0 && element.children() == 0
        ? new FileField(element.name(), element.id(), "LIST", List.of(group), 1)
        : group;
  }

  private static FileField group(Element element, Iterator<Element> elements) {
    List<FileField> children = new ArrayList<>();
    boolean collection = element.annotation().matches("LIST|MAP") && element.children() == 1;
    for (int i = 0; i < element.children(); i++) {
      children.add(collection ? group(elements.next(), elements) : next(elements));
    }
    int leaves = children.isEmpty() ? 1 : children.stream().mapToInt(FileField::leaves).sum();
    // Skip the "list" or "key_value" level, which has no id.
    if (collection
        && children.get(0).children().size() == (element.annotation().equals("MAP") ? 2 : 1)) {
      children = children.get(0).children();
    }
    return new FileField(element.name(), element.id(), element.type(), children, leaves);
  }

  private static List<FileField> byName(
      List<FileField> fields, List<DataFile.Mapping> mapping, List<LakeColumn> columns) {
    return fields.stream()
        .map(
            field ->
                mapping.stream()
                    .filter(
                        entry ->
                            !entry.partition()
                                && Sql.fold(entry.sourceName()).equals(Sql.fold(field.name())))
                    .findFirst()
                    .map(entry -> mapped(field, entry, columns))
                    .orElse(field.feeding(-1, List.of())))
        .toList();
  }

  private static FileField mapped(
      FileField field, DataFile.Mapping entry, List<LakeColumn> columns) {
    Optional<LakeColumn> target =
        columns.stream().filter(column -> column.id() == entry.columnId()).findFirst();
    List<LakeColumn> inside = target.map(LakeColumn::children).orElse(List.of());
    // A mapping calls a list's element "list", whatever the file calls it.
    boolean list =
        target.filter(column -> column.type().equals("LIST")).isPresent()
            && field.children().size() == 1
            && entry.children().size() == 1;
    List<FileField> children =
        list
            ? List.of(mapped(field.children().get(0), entry.children().get(0), inside))
            : byName(field.children(), entry.children(), inside);
    return field.feeding(entry.columnId(), children);
  }

  private static List<FileField> byPosition(List<FileField> fields, List<LakeColumn> columns) {
    List<FileField> numbered = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      FileField field = fields.get(i);
      numbered.add(
          i < columns.size()
              ? field.feeding(
                  columns.get(i).id(), byPosition(field.children(), columns.get(i).children()))
              : field);
    }
    return numbered;
  }
}
