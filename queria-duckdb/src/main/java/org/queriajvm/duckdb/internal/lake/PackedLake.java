package org.queriajvm.duckdb.internal.lake;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.common.Json;

/**
 * A lake as it is kept on disk. Long lists of files are decoded only when they are read, so that a
 * statement on a table's first files, or on another table, does not pay for them.
 *
 * @param start the lake with only the first files of each table
 * @param rests the other files, by the position of their table
 */
public record PackedLake(Lake start, Map<Integer, Rest> rests) {
  private static final int FIRST_FILES = 64;

  /** Files as packed JSON. Damage is found on loading, when the lake can still be read anew. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  public record Rest(int files, byte[] packed, long checksum) {
    public Rest {
      if (checksum != checksumOf(packed)) {
        throw new IllegalArgumentException("The list of files is damaged");
      }
    }
  }

  public static PackedLake of(Lake lake) {
    List<LakeTable> tables = new ArrayList<>();
    Map<Integer, Rest> rests = new HashMap<>();
    for (LakeTable table : lake.tables()) {
      List<DataFile> files = table.files();
      if (files.size() > FIRST_FILES) {
        byte[] packed = Json.pack(files.subList(FIRST_FILES, files.size()));
        rests.put(tables.size(), new Rest(files.size() - FIRST_FILES, packed, checksumOf(packed)));
      }
      tables.add(table.withFiles(files.stream().limit(FIRST_FILES).toList()));
    }
    return new PackedLake(lake.withTables(tables), rests);
  }

  public Lake unpacked() {
    List<LakeTable> tables = new ArrayList<>(start.tables());
    rests.forEach(
        (position, rest) -> {
          LakeTable table = tables.get(position);
          tables.set(position, table.withFiles(new LazyFiles(table.files(), rest)));
        });
    return start.withTables(tables);
  }

  private static long checksumOf(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }

  private static final class LazyFiles extends AbstractList<DataFile> {
    private final List<DataFile> first;
    private final Rest rest;
    private @Nullable List<DataFile> decoded;

    LazyFiles(List<DataFile> first, Rest rest) {
      this.first = first;
      this.rest = rest;
    }

    @Override
    public DataFile get(int index) {
      return index < first.size() ? first.get(index) : decoded().get(index - first.size());
    }

    @Override
    public int size() {
      return first.size() + rest.files();
    }

    private synchronized List<DataFile> decoded() {
      if (decoded == null) {
        decoded = List.of(Json.unpack(rest.packed(), DataFile[].class));
      }
      return decoded;
    }
  }
}
