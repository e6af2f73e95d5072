package org.queriajvm.duckdb.internal.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.queriajvm.duckdb.internal.common.AtomicFiles;
import org.queriajvm.duckdb.internal.common.FileTrees;
import org.queriajvm.duckdb.internal.common.Json;
import org.queriajvm.duckdb.internal.store.StoredFile;
import org.queriajvm.spi.TempPath;

/**
 * The local copy of a remote Parquet file: sparse, and filled piece by piece.
 *
 * <p>No piece starts with a zero, and its first byte is written last. So the file itself tells what
 * is there, whenever a process was killed, and DuckDB fails loudly on what is not. The piece at
 * offset 0 comes last of all and marks the file as whole.
 */
public record CachedFile(Path path) {
  private static final String LEDGER_SUFFIX = ".parts";
  private static final String ORIGIN_SUFFIX = ".origin";
  private static final Origin NO_ORIGIN = new Origin("", "");
  private static final ByteBuffer PARQUET_MAGIC = ByteBuffer.wrap("PAR1".getBytes(US_ASCII));

  /**
   * Where a copy's bytes came from.
   *
   * @param validator the host's ETag or else its Last-Modified; empty if it gave neither, or the
   *     file is never fetched in parts
   * @param login stands for the token that was sent; empty if none was
   */
  public record Origin(String validator, String login) {}

  /** How much of a file is there. */
  public enum State {
    /** Nothing, or something of another size or end. */
    ABSENT,
    /** The footer, and perhaps some pieces. */
    OPEN,
    WHOLE
  }

  /** The bytes from {@code start} up to {@code end}. */
  public record Piece(long start, long end) {
    public long length() {
      return end - start;
    }
  }

  /** Tells whether a file is as long as its catalog says and, if Parquet, ends as Parquet does. */
  public static boolean hasSizeAndEndOf(StoredFile stored, Path file) {
    return new CachedFile(file).stateAs(stored) != State.ABSENT;
  }

  public State stateAs(StoredFile stored) {
    try (FileChannel content = FileChannel.open(path)) {
      if (content.size() != stored.bytes()) {
        return State.ABSENT;
      }
      if (!stored.parquet()) {
        return State.WHOLE;
      }
      ByteBuffer end = ByteBuffer.allocate(4);
      content.read(end, Math.max(0, stored.bytes() - 4));
      if (!end.flip().equals(PARQUET_MAGIC)) {
        return State.ABSENT;
      }
      return hasPieceAt(content, 0) ? State.WHOLE : State.OPEN;
    } catch (IOException e) {
      return State.ABSENT;
    }
  }

  private static boolean hasPieceAt(FileChannel content, long start) throws IOException {
    ByteBuffer first = ByteBuffer.allocate(1);
    return content.read(first, start) == 1 && first.get(0) != 0;
  }

  /** Tells whether the file is one of the records kept beside a copy. */
  static boolean isRecord(Path file) {
    return file.toString().endsWith(LEDGER_SUFFIX) || file.toString().endsWith(ORIGIN_SUFFIX);
  }

  /** A copy made in format 1 has no such record, nor has one whose origin is empty. */
  public Origin origin() {
    Path record = beside(ORIGIN_SUFFIX);
    return Files.exists(record) ? Json.read(record, Origin.class).orElse(NO_ORIGIN) : NO_ORIGIN;
  }

  boolean isWhole() {
    return missing(List.of(new Piece(0, 1))).isEmpty();
  }

  public List<Piece> missing(List<Piece> pieces) {
    try (FileChannel file = FileChannel.open(path)) {
      List<Piece> missing = new ArrayList<>();
      for (Piece piece : pieces) {
        if (!hasPieceAt(file, piece.start())) {
          missing.add(piece);
        }
      }
      return missing;
    } catch (IOException e) {
      return pieces;
    }
  }

  /** Creates the copy with only its tail, unless a sound copy of the same bytes is there. */
  public void create(StoredFile stored, byte[] tail, Origin origin) throws IOException {
    if (Files.exists(path) && !hasSizeAndEndOf(stored, path)) {
      delete();
    }
    adopt(origin);
    try (TempPath draft = AtomicFiles.draftIn(requireNonNull(path.getParent()))) {
      // Without SPARSE, Windows would allocate all of it.
      try (FileChannel file =
          FileChannel.open(
              draft.path(),
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.WRITE,
              StandardOpenOption.SPARSE)) {
        writeFully(file, ByteBuffer.wrap(tail), stored.bytes() - tail.length);
        file.force(false);
      }
      account(List.of(new Piece(stored.bytes() - tail.length, stored.bytes())));
      publishUnlessPresent(draft.path());
    }
  }

  /** Puts a whole file in the copy's place. */
  public void replaceWith(Path draft, Origin origin) throws IOException {
    adopt(origin);
    AtomicFiles.publish(draft, path);
  }

  /** Records the origin before any of its bytes appear, and drops the bytes of another. */
  private void adopt(Origin origin) throws IOException {
    if (Files.exists(path) && !origin().validator().equals(origin.validator())) {
      delete();
    }
    if (!origin().equals(origin)) {
      Json.write(beside(ORIGIN_SUFFIX), origin);
    }
  }

  private void publishUnlessPresent(Path draft) throws IOException {
    try {
      // Unlike a move, a link never replaces a file that another process is filling.
      Files.createLink(path, draft);
    } catch (IOException | UnsupportedOperationException e) {
      if (!Files.exists(path)) {
        Files.move(draft, path);
      }
    }
  }

  /** Returns where the footer starts. */
  public long footerStart() throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      ByteBuffer length = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN);
      file.read(length, file.size() - 8);
      return file.size() - 8 - Integer.toUnsignedLong(length.getInt(0));
    }
  }

  /** Starts to fill neighbouring pieces. */
  public Filler fill(List<Piece> pieces) throws IOException {
    account(pieces);
    return new Filler(FileChannel.open(path, StandardOpenOption.WRITE), pieces);
  }

  /** Java cannot ask how much of a sparse file is allocated, so a ledger beside it keeps count. */
  private void account(List<Piece> pieces) throws IOException {
    String entries =
        pieces.stream()
            .map(piece -> piece.start() + " " + piece.length() + "\n")
            .collect(joining());
    Files.writeString(ledger(), entries, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** Returns how many bytes of the file were fetched. */
  long fetchedBytes() throws IOException {
    if (!Files.exists(ledger()) || isWhole()) {
      return Files.size(path);
    }
    long counted =
        Files.readAllLines(ledger()).stream()
            .distinct()
            .filter(entry -> entry.matches("\\d+ \\d{1,15}"))
            .mapToLong(entry -> Long.parseLong(entry.substring(entry.indexOf(' ') + 1)))
            .sum();
    return Math.min(counted, Files.size(path));
  }

  public void delete() {
    if (FileTrees.delete(path)) {
      FileTrees.delete(ledger());
      FileTrees.delete(beside(ORIGIN_SUFFIX));
    }
  }

  private Path ledger() {
    return beside(LEDGER_SUFFIX);
  }

  private Path beside(String suffix) {
    return path.resolveSibling(path.getFileName() + suffix);
  }

  private static void writeFully(FileChannel file, ByteBuffer bytes, long offset)
      throws IOException {
    long position = offset;
    while (bytes.hasRemaining()) {
      position += file.write(bytes, position);
    }
  }

  /** Takes the bytes of neighbouring pieces in order. Closing it publishes the finished ones. */
  public static final class Filler implements AutoCloseable {
    private final FileChannel file;
    private final List<Piece> pieces;
    private final byte[] firstBytes;
    private int finished;
    private long position;

    private Filler(FileChannel file, List<Piece> pieces) {
      this.file = file;
      this.pieces = pieces;
      firstBytes = new byte[pieces.size()];
      position = pieces.get(0).start();
    }

    /** Returns the offset of the next byte wanted. */
    public synchronized long position() {
      return position;
    }

    public synchronized boolean isDone() {
      return finished == pieces.size();
    }

    public synchronized void write(ByteBuffer bytes) throws IOException {
      while (bytes.hasRemaining() && !isDone()) {
        Piece piece = pieces.get(finished);
        if (position == piece.start()) {
          firstBytes[finished] = bytes.get();
          position++;
        }
        int count = (int) Math.min(bytes.remaining(), piece.end() - position);
        writeFully(file, bytes.slice(bytes.position(), count), position);
        bytes.position(bytes.position() + count);
        position += count;
        if (position == piece.end()) {
          finished++;
        }
      }
    }

    @Override
    public synchronized void close() throws IOException {
      try (file) {
        // Forced first, so that a power cut cannot keep a first byte and lose the rest.
        file.force(false);
        for (int i = finished - 1; i >= 0; i--) {
          writeFully(file, ByteBuffer.wrap(firstBytes, i, 1), pieces.get(i).start());
        }
      }
    }
  }
}
