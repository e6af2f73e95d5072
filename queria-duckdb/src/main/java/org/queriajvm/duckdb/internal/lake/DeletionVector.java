package org.queriajvm.duckdb.internal.lake;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Reads one bare Iceberg deletion vector: length, magic, bitmaps, checksum. */
final class DeletionVector {
  private static final int MAGIC = 0xD1D33964;
  private static final int PUFFIN_CONTAINER = 0x50464131;
  private static final int MOST_POSITIONS = 5_000_000;

  private DeletionVector() {}

  static List<Long> read(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      ByteBuffer frame = ByteBuffer.wrap(bytes);
      int length = frame.getInt(0);
      if (length == PUFFIN_CONTAINER) {
        throw LakeTypes.unsupported("deletion vectors in Puffin containers");
      }
      CRC32 checksum = new CRC32();
      checksum.update(bytes, 4, length);
      if (frame.getInt(4) != MAGIC || frame.getInt(4 + length) != (int) checksum.getValue()) {
        throw new IOException("wrong magic or checksum");
      }
      Roaring64NavigableMap positions = new Roaring64NavigableMap();
      positions.deserializePortable(
          new DataInputStream(new ByteArrayInputStream(bytes, 8, length - 4)));
      if (positions.getLongCardinality() > MOST_POSITIONS) {
        throw LakeTypes.unsupported("a deletion vector of more than " + MOST_POSITIONS + " rows");
      }
      return positions.stream().boxed().toList();
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new QueriaException(ErrorCode.BAD_DATA, "one of its deletion vectors is damaged", e);
    }
  }
}
