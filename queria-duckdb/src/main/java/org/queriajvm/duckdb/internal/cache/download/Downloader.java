package org.queriajvm.duckdb.internal.cache.download;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.cache.Cache;
import org.queriajvm.duckdb.internal.cache.CachedFile.Piece;
import org.queriajvm.duckdb.internal.common.Threads;
import org.queriajvm.duckdb.internal.store.http.Http;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.text.ByteSize;

/** Brings what one statement needs into the cache, a few requests at a time. */
public final class Downloader {
  private static final long WIDEST_GAP = 16 * 1024;
  private static final long LONGEST_REQUEST = 16 * 1024 * 1024;
  private static final int AT_ONCE = 4;

  /** The downloads under way in this JVM, so that calls wanting the same bytes fetch them once. */
  private static final Set<String> UNDER_WAY = ConcurrentHashMap.newKeySet();

  private record Job(RemoteFile file, long offset, long bytes, Runnable transfer) {}

  private final Cache cache;
  private final boolean offline;
  private final DownloadLimit downloadLimit;
  private final CallContext context;
  private final Transfers transfers;
  private final Set<RemoteFile> openedHere = ConcurrentHashMap.newKeySet();
  private final Set<RemoteFile> openedEarlier = ConcurrentHashMap.newKeySet();

  public Downloader(
      Http http, Cache cache, boolean offline, DownloadLimit downloadLimit, CallContext context) {
    this.cache = cache;
    this.offline = offline;
    this.downloadLimit = downloadLimit;
    this.context = context;
    transfers = new Transfers(http, downloadLimit, context);
  }

  /**
   * Fetches the footers of {@code files}, and all of {@code wholeFiles}, which are never fetched in
   * parts.
   */
  public void open(Collection<RemoteFile> files, Collection<RemoteFile> wholeFiles) {
    List<Job> jobs = new ArrayList<>();
    for (RemoteFile file : files) {
      if (file.isOpen()) {
        openedEarlier.add(file);
      } else {
        openedHere.add(file);
        jobs.add(
            file.isSmall()
                ? wholeJob(file)
                : new Job(
                    file,
                    -1,
                    Transfers.footerGuess(file.stored()),
                    () -> footerUnlessPresent(file)));
      }
    }
    wholeFiles.stream().filter(file -> !file.isWhole()).map(this::wholeJob).forEach(jobs::add);
    run(jobs);
  }

  /** Tells whether a file has changed on its host. Its copy is gone, so a new start can succeed. */
  public static boolean isFileChange(QueriaException failure) {
    return failure.getCause() instanceof Transfers.FileChanged;
  }

  /** Downloads a file that is no data file into the cache; empty for a 404. */
  public Optional<Path> toFile(URI uri, long most, Path folder, Transfers.Destination destination) {
    return transfers.toFile(uri, most, folder, destination, cache::makeRoom);
  }

  /** Fetches those of the wanted pieces that are missing. */
  public void fetch(Map<Pieces, Set<Piece>> wanted) {
    List<Job> jobs = new ArrayList<>();
    wanted.forEach((file, pieces) -> jobs.addAll(jobsFor(file, pieces)));
    run(jobs);
  }

  /** Completes the files. Each is marked whole only once all its other pieces are there. */
  public void complete(Collection<Pieces> files) {
    Map<Pieces, Set<Piece>> bodies = new LinkedHashMap<>();
    Map<Pieces, Set<Piece>> marks = new LinkedHashMap<>();
    for (Pieces file : files) {
      bodies.put(file, new HashSet<>(file.all().subList(1, file.all().size())));
      marks.put(file, Set.of(file.all().get(0)));
    }
    fetch(bodies);
    fetch(marks);
  }

  /**
   * Gets rid of damaged copies. A whole one, which may have been pulled, stays until its
   * replacement is complete. A partial one is deleted, to be opened again.
   */
  void renew(Collection<RemoteFile> files) {
    if (offline && !files.isEmpty()) {
      RemoteFile file = files.iterator().next();
      throw new QueriaException(
              ErrorCode.BAD_DATA, "The cached copy of a file of " + file.dataset() + " is damaged.")
          .withNext(NextStep.Kind.GO_ONLINE.step());
    }
    List<Job> jobs = new ArrayList<>();
    for (RemoteFile file : files) {
      if (file.isWhole()) {
        jobs.add(new Job(file, -1, file.stored().bytes(), () -> transfers.whole(file)));
      } else {
        file.cached().delete();
      }
    }
    run(jobs);
  }

  private List<Job> jobsFor(Pieces pieces, Set<Piece> wanted) {
    RemoteFile file = pieces.file();
    List<Job> jobs = new ArrayList<>();
    List<Piece> run = new ArrayList<>();
    List<Piece> gap = new ArrayList<>();
    for (Piece piece : file.cached().missing(pieces.all())) {
      List<Piece> before = gap.isEmpty() ? run : gap;
      boolean joins =
          !run.isEmpty()
              && before.get(before.size() - 1).end() == piece.start()
              && piece.start() - run.get(run.size() - 1).end() <= WIDEST_GAP
              && piece.end() - run.get(0).start() <= LONGEST_REQUEST;
      if (!joins) {
        addJob(jobs, pieces, run);
        run.clear();
        gap.clear();
      }
      if (wanted.contains(piece)) {
        run.addAll(gap);
        run.add(piece);
        gap.clear();
      } else if (joins) {
        gap.add(piece);
      }
    }
    addJob(jobs, pieces, run);
    return jobs;
  }

  private void addJob(List<Job> jobs, Pieces of, List<Piece> run) {
    RemoteFile file = of.file();
    if (!run.isEmpty()) {
      List<Piece> pieces = List.copyOf(run);
      Runnable transfer =
          () -> {
            if (!file.cached().missing(pieces).isEmpty()) {
              try {
                transfers.pieces(of, pieces);
              } catch (Transfers.FileChanged e) {
                afterChange(file, e);
              }
            }
          };
      jobs.add(
          new Job(
              file,
              pieces.get(0).start(),
              pieces.stream().mapToLong(Piece::length).sum(),
              transfer));
    }
  }

  /**
   * A file that changes within one statement probably has another ETag on each of the host's
   * servers, so it is taken in one request. One that has changed since an earlier statement may
   * belong to a newer version, so the statement must start over.
   */
  private void afterChange(RemoteFile file, Transfers.FileChanged change) {
    if (openedHere.contains(file)) {
      long bytes = file.stored().bytes();
      Runnable transfer =
          () -> {
            if (!file.isWhole()) {
              downloadLimit.spend(bytes, file);
              context.planDownload(bytes);
              transfers.whole(file);
            }
          };
      runOnce(new Job(file, -1, bytes, transfer));
      return;
    }
    // The other files were probably uploaded anew as well.
    openedEarlier.stream()
        .filter(other -> !openedHere.contains(other) && !other.isWhole())
        .forEach(other -> other.cached().delete());
    throw file.damaged("was replaced on its host while it was read", change);
  }

  private Job wholeJob(RemoteFile file) {
    Runnable transfer =
        () -> {
          if (!file.isWhole()) {
            transfers.whole(file);
          }
        };
    return new Job(file, -1, file.stored().bytes(), transfer);
  }

  private void footerUnlessPresent(RemoteFile file) {
    if (!file.isOpen()) {
      transfers.footer(file);
    }
  }

  private void run(List<Job> jobs) {
    if (jobs.isEmpty()) {
      return;
    }
    long bytes = jobs.stream().mapToLong(Job::bytes).sum();
    if (offline) {
      throw new QueriaException(ErrorCode.UNAVAILABLE, missing(jobs, bytes))
          .withNext(
              NextStep.Kind.GO_ONLINE.step(), NextStep.Kind.PULL.of(jobs.get(0).file().dataset()));
    }
    downloadLimit.spend(bytes, jobs.get(0).file());
    context.planDownload(bytes);
    cache.makeRoom(bytes);
    try {
      runTogether(jobs);
    } catch (QueriaException e) {
      throw e.code() == ErrorCode.UNAVAILABLE
          ? e.reworded(missing(jobs, bytes) + " " + e.problem(), null)
          : e;
    }
  }

  private static String missing(List<Job> jobs, long bytes) {
    return "This needs at least "
        + ByteSize.format(bytes)
        + " of "
        + jobs.stream().map(job -> job.file().dataset()).distinct().collect(joining(" and "))
        + " that is not in the cache ("
        + jobs.get(0).file().stored().path()
        + (jobs.size() > 1 ? " and more" : "")
        + ").";
  }

  /** After the first failure no further job starts; those under way finish, and are kept. */
  private void runTogether(List<Job> jobs) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<RuntimeException> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          try {
            for (int i = next.getAndIncrement();
                i < jobs.size() && failure.get() == null;
                i = next.getAndIncrement()) {
              runOnce(jobs.get(i));
            }
          } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
          }
        };
    List<Thread> threads =
        Stream.generate(() -> Threads.named("download").newThread(worker))
            .limit(Math.min(AT_ONCE, jobs.size()))
            .toList();
    threads.forEach(Thread::start);
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      failure.set(Threads.interrupted(e));
    }
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  private void runOnce(Job job) {
    String key = job.file().cached().path() + " " + job.offset();
    while (!UNDER_WAY.add(key)) {
      context.stopIfCancelled();
      Threads.pause(5);
    }
    try {
      job.transfer().run();
    } finally {
      UNDER_WAY.remove(key);
    }
  }
}
