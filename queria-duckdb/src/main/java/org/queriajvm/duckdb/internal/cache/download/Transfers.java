package org.queriajvm.duckdb.internal.cache.download;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.cache.CachedFile;
import org.queriajvm.duckdb.internal.cache.CachedFile.Piece;
import org.queriajvm.duckdb.internal.common.AtomicFiles;
import org.queriajvm.duckdb.internal.store.Storage;
import org.queriajvm.duckdb.internal.store.StoredFile;
import org.queriajvm.duckdb.internal.store.http.Http;
import org.queriajvm.duckdb.internal.store.http.Response;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.TempPath;

/** Single downloads into the cache, for one call. */
public final class Transfers {
  /** Decides, from a complete draft, where it goes. */
  @FunctionalInterface
  public interface Destination {
    Path of(Path draft) throws IOException;
  }

  /** The host's file is not the one that the cached bytes came from. */
  static final class FileChanged extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int PARQUET_MAGIC = 0x31524150;
  private static final int GUESSED_FOOTER = 64 * 1024;
  private static final int LARGEST_FOOTER = 256_000_000;

  private final Http http;
  private final DownloadLimit downloadLimit;
  private final CallContext context;

  public Transfers(Http http, DownloadLimit downloadLimit, CallContext context) {
    this.http = http;
    this.downloadLimit = downloadLimit;
    this.context = context;
  }

  /** Downloads a file of at most {@code most} bytes into {@code folder}; empty for a 404. */
  public Optional<Path> toFile(URI uri, long most, Path folder, Destination destination) {
    return toFile(uri, most, folder, destination, length -> {});
  }

  /** {@code makeRoom} hears the file's length, or 0 if it is not known, before it is written. */
  Optional<Path> toFile(
      URI uri, long most, Path folder, Destination destination, LongConsumer makeRoom) {
    return http.send(
        Http.Request.get(uri),
        Http.Patience.FULL,
        context,
        response -> {
          long length = Math.max(0, response.length());
          context.planDownload(length);
          makeRoom.accept(length <= most ? length : 0);
          try (TempPath draft = draftIn(folder)) {
            if (!save(response, most, draft.path())) {
              throw Storage.tooLarge(uri.getPath(), most);
            }
            Path target = destination.of(draft.path());
            locally(folder, () -> AtomicFiles.publish(draft.path(), target));
            return target;
          }
        });
  }

  void whole(RemoteFile file) {
    againIfDamaged(() -> request(file, null, response -> saveWhole(file, response)));
  }

  static long footerGuess(StoredFile file) {
    return Math.min(file.bytes(), file.footerBytes() > 0 ? file.footerBytes() + 8 : GUESSED_FOOTER);
  }

  void footer(RemoteFile file) {
    againIfDamaged(() -> tailsUntilFooter(file));
  }

  /** One bad answer may come from a proxy on the way, rather than from the file. */
  private static void againIfDamaged(Runnable transfer) {
    try {
      transfer.run();
    } catch (QueriaException e) {
      if (e.code() != ErrorCode.BAD_DATA) {
        throw e;
      }
      transfer.run();
    }
  }

  private void tailsUntilFooter(RemoteFile file) {
    long have = 0;
    for (long length = footerGuess(file.stored()); length > have; ) {
      have = length;
      length = tail(file, have);
      downloadLimit.spend(length > have ? length : 0, file);
    }
  }

  /**
   * Fetches the last bytes of a file and, if they hold the footer, creates its copy. Returns the
   * footer's length.
   */
  private long tail(RemoteFile file, long length) {
    long size = file.stored().bytes();
    if (length > Math.min(size, LARGEST_FOOTER) || length < 8) {
      throw file.damaged("has an impossible footer");
    }
    return request(
        file,
        new Piece(size - length, size),
        response -> {
          if (!response.isPartial()) {
            return wholeInstead(file, response, length);
          }
          ByteBuffer tail = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
          if (!response.copyTo(counted(tail::put), length) || tail.hasRemaining()) {
            throw new IOException("the answer has another length than was asked for");
          }
          if (tail.getInt((int) length - 4) != PARQUET_MAGIC) {
            throw file.damaged("is not a Parquet file");
          }
          long footer = Integer.toUnsignedLong(tail.getInt((int) length - 8)) + 8;
          if (footer <= length) {
            // Bytes before the footer are dropped, since a piece is only ever written whole.
            byte[] exact = Arrays.copyOfRange(tail.array(), (int) (length - footer), (int) length);
            locally(
                file.cached().path(),
                () -> file.cached().create(file.stored(), exact, file.originOf(response)));
          }
          return footer;
        });
  }

  /** Fetches neighbouring pieces. After a cut connection it goes on from where it was. */
  void pieces(Pieces of, List<Piece> pieces) {
    RemoteFile file = of.file();
    long end = pieces.get(pieces.size() - 1).end();
    try (CachedFile.Filler filler = file.cached().fill(pieces)) {
      requireSame(of, file.cached().origin());
      for (boolean whole = false; !whole && !filler.isDone(); ) {
        Piece rest = new Piece(filler.position(), end);
        whole = request(file, rest, response -> fill(of, response, filler, rest));
      }
    } catch (NoSuchFileException e) {
      // Another call has found the copy outdated or damaged.
      throw new FileChanged();
    } catch (IOException e) {
      throw AtomicFiles.failure(file.cached().path(), e);
    }
  }

  private static void requireSame(Pieces pieces, CachedFile.Origin origin) {
    if (!origin.validator().equals(pieces.validator())) {
      throw new FileChanged();
    }
  }

  /** Returns true if the host sent the whole file instead. */
  private boolean fill(Pieces of, Response response, CachedFile.Filler filler, Piece rest)
      throws IOException {
    RemoteFile file = of.file();
    requireSame(of, file.originOf(response));
    if (!response.isPartial()) {
      wholeInstead(file, response, rest.length());
      return true;
    }
    try {
      response.copyTo(
          counted(bytes -> locally(file.cached().path(), () -> filler.write(bytes))),
          rest.length());
    } catch (IOException e) {
      // A request that brought some bytes is followed by one for the rest, without using a retry.
      if (filler.position() == rest.start()) {
        throw e;
      }
    }
    if (filler.position() == rest.start()) {
      throw new IOException("the answer has another length than was asked for");
    }
    return false;
  }

  /** Saves the whole file, which a host that ignores Range has sent in place of a part. */
  private long wholeInstead(RemoteFile file, Response response, long alreadyBooked)
      throws IOException {
    downloadLimit.spend(file.stored().bytes() - alreadyBooked, file);
    context.planDownload(file.stored().bytes() - alreadyBooked);
    saveWhole(file, response);
    return 0;
  }

  private Path saveWhole(RemoteFile file, Response response) throws IOException {
    Path target = file.cached().path();
    try (TempPath draft = draftIn(requireNonNull(target.getParent()))) {
      if (!save(response, file.stored().bytes(), draft.path())) {
        throw file.damaged("is longer than its catalog says");
      }
      if (Files.size(draft.path()) != file.stored().bytes()) {
        throw new EOFException("the connection was cut");
      }
      if (!CachedFile.hasSizeAndEndOf(file.stored(), draft.path())) {
        throw file.damaged("is not a Parquet file");
      }
      locally(target, () -> file.cached().replaceWith(draft.path(), file.originOfWhole(response)));
      return target;
    }
  }

  private <T> T request(RemoteFile file, @Nullable Piece range, Http.Handler<T> handler) {
    String header = range == null ? null : "bytes=" + range.start() + "-" + (range.end() - 1);
    Http.Handler<T> checking =
        response -> {
          if (response.fileLength() >= 0 && response.fileLength() != file.stored().bytes()) {
            throw file.damaged(
                "has "
                    + response.fileLength()
                    + " bytes, but its catalog says "
                    + file.stored().bytes());
          }
          if (response.isPartial() && (range == null || response.offset() != range.start())) {
            throw new IOException("the answer holds other bytes than were asked for");
          }
          return handler.handle(response);
        };
    return http.send(
            new Http.Request("GET", file.uri(), header), Http.Patience.FULL, context, checking)
        .orElseThrow(file::gone);
  }

  /** Returns false if the answer is longer than {@code most}. */
  private boolean save(Response response, long most, Path draft) throws IOException {
    Path folder = requireNonNull(draft.getParent());
    locally(folder, () -> Files.createFile(draft));
    try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      Response.Sink sink =
          bytes -> {
            while (bytes.hasRemaining()) {
              locally(folder, () -> out.write(bytes));
            }
          };
      return response.copyTo(counted(sink), most);
    }
  }

  private static TempPath draftIn(Path folder) {
    locally(folder, () -> Files.createDirectories(folder));
    return TempPath.in(folder);
  }

  private Response.Sink counted(Response.Sink sink) {
    return bytes -> {
      int count = bytes.remaining();
      sink.accept(bytes);
      context.downloaded(count);
    };
  }

  private interface DiskAction {
    void run() throws IOException;
  }

  /** Keeps a full disk from being taken for a network failure, and retried. */
  private static void locally(Path place, DiskAction action) {
    try {
      action.run();
    } catch (IOException e) {
      throw AtomicFiles.failure(place, e);
    }
  }
}
