package org.queriajvm.duckdb.internal.lake;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.queriajvm.duckdb.internal.common.sql.SqlRunner;
import org.queriajvm.duckdb.internal.store.StoredFile;

/** Writes the clause that takes the deleted rows out of a scan called {@code source}. */
final class Deletions {
  /** A mask is part of the view's text, which every statement binds. */
  private static final int LONGEST_MASK = 8_000_000;

  private Deletions() {}

  /**
   * A mask keeps the rows in their order, as DuckLake does. A join does not, but takes any size.
   */
  static String clause(SqlRunner engine, List<DataFile> files, Function<StoredFile, Path> locate)
      throws SQLException {
    String positions = "(" + deletedPositions(files, locate) + ") gone(file, position)";
    Optional<String> filter =
        fitMask(files) ? byMask(engine, positions, files.size()) : Optional.empty();
    return filter.orElse(
        " ANTI JOIN "
            + positions
            + " ON gone.file = source.file_index AND gone.position = source.file_row_number");
  }

  static boolean fitMask(List<DataFile> files) {
    return files.stream().filter(DataFile::hasDeletes).mapToLong(DataFile::rows).sum()
        <= LONGEST_MASK;
  }

  /** The files' masks follow each other, each as far as its last deleted row. */
  private static Optional<String> byMask(SqlRunner engine, String positions, int files)
      throws SQLException {
    int[] starts = new int[files];
    int[] lengths = new int[files];
    BitSet mask = new BitSet();
    AtomicLong length = new AtomicLong();
    engine.forEach(
        "SELECT file::INTEGER, least(position, "
            + LONGEST_MASK
            + ")::INTEGER FROM "
            + positions
            + " WHERE position >= 0 ORDER BY ALL",
        gone -> {
          if (length.get() <= LONGEST_MASK) {
            int file = gone.getInt(1);
            starts[file] = lengths[file] == 0 ? length.intValue() : starts[file];
            lengths[file] = gone.getInt(2) + 1;
            length.set(starts[file] + (long) lengths[file]);
            // DuckDB counts the bits of a byte from the other side.
            mask.set((length.intValue() - 1) ^ 7);
          }
        });
    if (length.get() > LONGEST_MASK) {
      return Optional.empty();
    }
    return Optional.of(
        length.get() == 0
            ? ""
            : " WHERE CASE WHEN source.file_row_number < "
                + ofFile(lengths)
                + " THEN get_bit(from_base64('"
                + Base64.getEncoder().encodeToString(mask.toByteArray())
                + "')::BIT, ("
                + ofFile(starts)
                + " + source.file_row_number)::INTEGER) = 0 ELSE true END");
  }

  /**
   * Also for one file: DuckDB pushes a filter on the row number alone into the scan, and then fails
   * on some sorted or offset limits.
   */
  private static String ofFile(int[] values) {
    return "(" + Arrays.toString(values) + ")[source.file_index::BIGINT + 1]";
  }

  private static String deletedPositions(List<DataFile> files, Function<StoredFile, Path> locate) {
    StringJoiner union = new StringJoiner(" UNION ALL ");
    List<StoredFile> parquet = new ArrayList<>();
    List<Integer> parquetOwners = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      List<Long> positions = new ArrayList<>(files.get(i).deletedRows());
      DataFile.Deletes deletes = files.get(i).deletes();
      if (deletes != null && deletes.stored().parquet()) {
        parquet.add(deletes.stored());
        parquetOwners.add(i);
      } else if (deletes != null) {
        positions.addAll(DeletionVector.read(locate.apply(deletes.stored())));
      }
      if (!positions.isEmpty() || deletes == null || !deletes.stored().parquet()) {
        union.add("SELECT " + i + "::UBIGINT, unnest('" + positions + "'::BIGINT[])");
      }
    }
    if (!parquet.isEmpty()) {
      union.add(
          "SELECT ("
              + parquetOwners
              + ")[file_index::BIGINT + 1]::UBIGINT, pos FROM "
              + TableScan.reader(parquet.stream(), locate));
    }
    return union.toString();
  }
}
