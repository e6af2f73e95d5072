package org.queriajvm.duckdb.internal.cache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.queriajvm.duckdb.internal.common.Digests;
import org.queriajvm.duckdb.internal.common.FileTrees;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.spi.TempPath;

/** The cache that all processes of a user share, and its size limit. */
public final class Cache {
  /** What one dataset takes up. */
  public record Usage(
      DatasetFolder folder, DatasetFolder.Head head, long bytes, long pulledBytes) {}

  /** Left free on the disk for records and indexes. */
  private static final long DISK_RESERVE = 256 * 1024;

  /** Each lock is compared with all the others, by Java and by the system. */
  private static final int MOST_LOCKS = 256;

  private record Entry(
      DatasetFolder folder, CachedFile file, long bytes, FileTime used, boolean kept) {}

  private final Path root;
  private final Path stores;
  private final Map<String, Path> storeFolders = new ConcurrentHashMap<>();
  private final long limit;

  public Cache(Path root, long limit) {
    this.root = root;
    this.stores = root.resolve("stores-v1");
    this.limit = limit;
  }

  public Path root() {
    return root;
  }

  public long limit() {
    return limit;
  }

  /** Where engines spill. */
  public Path scratch() {
    return root.resolve("scratch");
  }

  /** Where attached files and the demo are kept as Parquet. */
  public Path conversions() {
    return root.resolve("files-v1");
  }

  /** Where the checks keep what they have learnt. The number rises when they learn otherwise. */
  Path facts() {
    return root.resolve("checks-v1");
  }

  public Path store(String location) {
    return storeFolders.computeIfAbsent(location, key -> stores.resolve(Digests.nameFor(key)));
  }

  public DatasetFolder dataset(String location, DatasetId id, String login) {
    return new DatasetFolder(store(location).resolve(id.handle() + "~" + id.name()), login);
  }

  /** Keeps the files from eviction until the returned action runs. */
  public Runnable hold(Collection<Path> files) {
    List<Runnable> releases = files.stream().map(UsageLocks.in(stores)::hold).toList();
    return () -> releases.forEach(Runnable::run);
  }

  /** Like {@link #hold}, for a short while: where the files are many, their neighbours stay too. */
  public Runnable holdBriefly(Collection<Path> files) {
    if (files.size() <= MOST_LOCKS) {
      return hold(files);
    }
    List<Runnable> releases =
        files.stream()
            .map(Path::getParent)
            .distinct()
            .map(UsageLocks.in(stores)::holdAllIn)
            .toList();
    return () -> releases.forEach(Runnable::run);
  }

  /** Removes a file or a folder unless some process holds it, and tells whether it is gone. */
  public boolean removeIfUnused(Path path) {
    UsageLocks.in(stores).ifUnused(path, () -> FileTrees.delete(path));
    return Files.notExists(path);
  }

  public static void markUsed(Path file) {
    try {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
    } catch (IOException e) {
      // It is not there yet, or will merely be evicted sooner.
    }
  }

  /**
   * Evicts the least recently used files until {@code bytes} more would fit both the limit and the
   * disk. Nothing is evicted for a disk that they would not fit even then.
   */
  public void makeRoom(long bytes) {
    List<Entry> evictable = evictable(datasets());
    long room = total(evictable.stream()) + stores.toFile().getUsableSpace() - DISK_RESERVE;
    evictDownTo((room < bytes ? limit : Math.min(limit, room)) - bytes, evictable);
  }

  public List<Usage> usage() {
    List<Usage> usage = new ArrayList<>();
    for (DatasetFolder folder : datasets()) {
      List<Entry> entries = entries(folder);
      List<DatasetFolder.Pulled> pulled = folder.allPulled();
      folder
          .headOfAnyLogin(DatasetFolder.HEAD)
          .filter(head -> head.version() != null)
          .or(() -> pulled.stream().map(DatasetFolder.Pulled::head).findFirst())
          .or(() -> folder.heads().filter(head -> head.version() != null).findFirst())
          .or(() -> folder.heads().findFirst())
          .filter(head -> !entries.isEmpty())
          .ifPresent(
              head ->
                  usage.add(
                      new Usage(
                          folder,
                          head,
                          total(entries.stream()),
                          total(entries.stream().filter(Entry::kept)))));
    }
    return usage;
  }

  public long conversionBytes() {
    return sizeOf(conversions());
  }

  /** Removes one dataset, pulled or not, but for files in use. Returns the bytes freed. */
  public long clear(DatasetFolder folder) {
    folder.pulledFiles().forEach(FileTrees::delete);
    return clearUnpulled(folder);
  }

  /** Removes a dataset's files, but for those pulled or in use. Returns the bytes freed. */
  public long clearUnpulled(DatasetFolder folder) {
    // Facts hold values of the dataset, and are quickly learnt again.
    FileTrees.delete(facts());
    return evictDownTo(-1, evictable(List.of(folder)));
  }

  /** Removes all that is neither pulled nor in use. Returns the bytes freed. */
  public long clear() {
    long freed = evictDownTo(-1, evictable(datasets())) + conversionBytes();
    FileTrees.children(conversions()).forEach(this::removeIfUnused);
    freed -= conversionBytes();
    FileTrees.delete(facts());
    TempPath.removeAbandoned(scratch());
    FileTrees.children(scratch()).stream()
        .filter(entry -> !TempPath.isTemporary(entry))
        .forEach(FileTrees::delete);
    for (DatasetFolder folder : datasets()) {
      if (folder.pulledFiles().isEmpty() && entries(folder).isEmpty()) {
        deleteRecordsIn(folder.path());
        FileTrees.delete(folder.path().resolve(DatasetFolder.COPY_MARKS));
      }
    }
    for (Path store : FileTrees.children(stores)) {
      // Pulled datasets are listed offline from their store's list.
      if (datasetsIn(store).allMatch(folder -> folder.pulledFiles().isEmpty())) {
        deleteRecordsIn(store);
      }
    }
    return freed;
  }

  private static void deleteRecordsIn(Path folder) {
    TempPath.removeAbandoned(folder);
    FileTrees.children(folder).stream()
        .filter(file -> Files.isRegularFile(file) && !TempPath.isTemporary(file))
        .forEach(FileTrees::delete);
  }

  public long clearAll() {
    datasets().forEach(folder -> folder.pulledFiles().forEach(FileTrees::delete));
    return clear();
  }

  private static List<Entry> evictable(List<DatasetFolder> folders) {
    return folders.stream()
        .flatMap(folder -> entries(folder).stream())
        .filter(entry -> !entry.kept())
        .sorted(Comparator.comparing(Entry::used))
        .toList();
  }

  private long evictDownTo(long bytes, List<Entry> evictable) {
    long before = total(evictable.stream());
    long left = before;
    for (Entry entry : evictable) {
      if (left > bytes && evict(entry)) {
        left -= entry.bytes();
      }
    }
    return before - left;
  }

  private boolean evict(Entry entry) {
    Path file = entry.file().path();
    Runnable removal =
        () -> {
          // Another process may have pulled it since it was listed.
          if (!entry.folder().keptFiles().test(file)) {
            entry.file().delete();
          }
        };
    UsageLocks.in(stores).ifUnused(file, removal);
    return Files.notExists(file);
  }

  private List<DatasetFolder> datasets() {
    return FileTrees.children(stores).stream().flatMap(Cache::datasetsIn).toList();
  }

  private static Stream<DatasetFolder> datasetsIn(Path store) {
    return FileTrees.children(store).stream()
        .filter(Files::isDirectory)
        .map(folder -> new DatasetFolder(folder, ""));
  }

  /** Lists a dataset's files, and on the way removes the drafts of killed processes. */
  private static List<Entry> entries(DatasetFolder folder) {
    Predicate<Path> kept = folder.keptFiles();
    TempPath.removeAbandoned(folder.path());
    List<Entry> entries = new ArrayList<>();
    for (String part : DatasetFolder.EVICTABLE) {
      TempPath.removeAbandoned(folder.path().resolve(part));
      for (Path file : FileTrees.children(folder.path().resolve(part))) {
        if (!TempPath.isTemporary(file) && !CachedFile.isRecord(file)) {
          entry(folder, new CachedFile(file), kept.test(file)).ifPresent(entries::add);
        }
      }
    }
    return entries;
  }

  private static Optional<Entry> entry(DatasetFolder folder, CachedFile file, boolean kept) {
    try {
      FileTime used = Files.getLastModifiedTime(file.path());
      return Optional.of(new Entry(folder, file, file.fetchedBytes(), used, kept));
    } catch (IOException e) {
      // Another process has just evicted it.
      return Optional.empty();
    }
  }

  private static long total(Stream<Entry> entries) {
    return entries.mapToLong(Entry::bytes).sum();
  }

  private static long sizeOf(Path path) {
    return Files.isDirectory(path)
        ? FileTrees.children(path).stream().mapToLong(Cache::sizeOf).sum()
        : path.toFile().length();
  }
}
