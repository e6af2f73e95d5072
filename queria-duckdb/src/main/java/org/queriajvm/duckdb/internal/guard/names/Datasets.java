package org.queriajvm.duckdb.internal.guard.names;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.attach.ConvertedDataset;
import org.queriajvm.duckdb.internal.attach.FileDataset;
import org.queriajvm.duckdb.internal.attach.FileSource;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.lake.published.Dataset;
import org.queriajvm.duckdb.internal.lake.published.Directory;
import org.queriajvm.duckdb.internal.lake.published.Freshness;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.duckdb.internal.lake.published.StoredDataset;
import org.queriajvm.duckdb.internal.lake.published.VersionTracker;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.duckdb.internal.store.DatasetRef;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.text.Suggestions;

/** Finds datasets by name: the user's own files, the demo's, or a store's. Safe across threads. */
public final class Datasets {

  private final @Nullable Store store;
  private final @Nullable Directory directory;
  private final @Nullable AttachedNames attachedNames;
  private final String zone;
  private final @Nullable LockFile lock;
  private final List<String> demoNames;
  private final Map<String, FileSource> fileSources = new TreeMap<>();
  private final Map<String, ConvertedDataset> converted = new ConcurrentHashMap<>();
  private final Map<String, VersionTracker> trackers = new ConcurrentHashMap<>();

  /**
   * @param store null for the demo
   * @param zone in which a date names a version
   */
  public Datasets(
      @Nullable Store store,
      List<FileSource> demo,
      List<FileSource> attached,
      String zone,
      @Nullable LockFile lock) {
    this.zone = zone;
    this.lock = lock;
    demoNames = demo.stream().map(FileSource::name).toList();
    this.store = store;
    this.directory = store == null ? null : new Directory(store);
    for (FileSource source : Stream.concat(demo.stream(), attached.stream()).toList()) {
      String name = Sql.fold(source.name());
      if (Sql.isReserved(name) || fileSources.put(name, source) != null) {
        throw AttachedNames.taken(source.name());
      }
    }
    attachedNames = directory == null ? null : new AttachedNames(directory, fileSources.keySet());
  }

  /** Throws if a name of the user's files would hide one of the store's datasets. */
  public void refuseHiding() {
    if (attachedNames != null) {
      attachedNames.check();
    }
  }

  public Optional<Store> store() {
    return Optional.ofNullable(store);
  }

  public Optional<Directory> directory() {
    return Optional.ofNullable(directory);
  }

  /** Returns the names that are known without a request. */
  public List<String> namesAtHand() {
    List<String> names = new ArrayList<>(fileDatasetNames());
    directory()
        .ifPresent(
            known ->
                known.atHand().stream()
                    .filter(id -> !tracker(id).isKnownAbsent())
                    .forEach(id -> names.add(id.name())));
    return names;
  }

  public List<String> fileDatasetNames() {
    return fileSources.values().stream().map(FileSource::name).toList();
  }

  /** Loads the rules of all zones, which only a version named by a date needs. */
  public ZoneId zone() {
    return ZoneId.of(zone);
  }

  public Optional<LockFile> lock() {
    return Optional.ofNullable(lock);
  }

  /** Starts choosing the versions for one call. */
  public VersionChoice versionChoice(CallContext context) {
    return new VersionChoice(this, lock, context);
  }

  /** Tells whether the name is that of the demo's or the user's files. */
  public boolean isFiles(String name) {
    return fileSources.containsKey(Sql.fold(name));
  }

  boolean isDemo(String name) {
    return demoNames.contains(name);
  }

  /** Opens the demo's or the user's files of that name, if there are any. */
  public Optional<ConvertedDataset> openFiles(String name, CallContext context) {
    return openFiles(name, FileSource.Wanted.ALL, context);
  }

  public Optional<ConvertedDataset> openFiles(
      String name, FileSource.Wanted wanted, CallContext context) {
    return Optional.ofNullable(fileSources.get(Sql.fold(name)))
        .map(source -> convert(source, wanted, context));
  }

  /** Returns the attached datasets that a table's name alone may point to. */
  public List<String> attachedWith(String table) {
    return fileSources.values().stream()
        .filter(source -> source.answersTo(table))
        .map(FileSource::name)
        .toList();
  }

  public void close() {
    fileSources.values().forEach(FileSource::close);
  }

  public StoredDataset open(VersionTracker tracker, Freshness freshness, CallContext context) {
    Optional<StoredDataset> dataset = tracker.open(freshness, context);
    if (dataset.isEmpty()) {
      forgetIfUnlisted(tracker);
    }
    return dataset.orElseThrow(() -> tracker.withPulledCopy(unknown(tracker.id().name())));
  }

  /** A mistyped name leaves nothing behind, however many an agent tries. */
  private void forgetIfUnlisted(VersionTracker absent) {
    if (!absent.isPinned() && !requireNonNull(directory).atHand().contains(absent.id())) {
      forget(absent);
      requireNonNull(store).folder(absent.id()).removeIfOnly(VersionTracker.HEAD);
    }
  }

  void forget(VersionTracker absent) {
    trackers.values().remove(absent);
  }

  public VersionTracker tracker(DatasetRef ref) {
    return trackers.computeIfAbsent(
        ref.id().qualified() + " " + ref.version(),
        key -> new VersionTracker(requireNonNull(store), ref));
  }

  public VersionTracker tracker(DatasetId id) {
    return tracker(DatasetRef.newest(id));
  }

  /** A short name takes its handle from the store's list, else it is one of Queria's own. */
  public VersionTracker tracker(String name, Freshness freshness, CallContext context) {
    DatasetId typed =
        DatasetId.parse(name)
            .filter(id -> !Sql.isReserved(id.name()))
            .orElseThrow(() -> unknown(name));
    if (directory == null) {
      throw unknown(name);
    }
    List<DatasetId> matches =
        matching(name, typed, directory.published(freshness, context).orElse(List.of()));
    if (matches.isEmpty()) {
      // It may be new in the list, or one that the user opened by its full name.
      directory.published(Freshness.STATEMENT, context);
      matches = matching(name, typed, directory.atHand());
    }
    if (matches.size() > 1) {
      throw new QueriaException(
              ErrorCode.INVALID_ARGUMENT,
              "The name "
                  + name
                  + " is ambiguous: "
                  + matches.stream().map(DatasetId::qualified).collect(joining(", "))
                  + ". Give the handle.")
          .withNext(NextStep.Kind.CHOOSE_HANDLE.of(matches.get(0).qualified() + " as x"));
    }
    if (matches.isEmpty() && !requireNonNull(store).isRemote()) {
      throw unknown(name);
    }
    return tracker(
        matches.isEmpty()
            ? new DatasetId(Sql.fold(typed.handle()), Sql.fold(typed.name()))
            : matches.get(0));
  }

  /** Tells whether the short name stands for this very dataset. */
  public boolean goesByShortName(DatasetId id) {
    List<DatasetId> matches = matching(id.name(), id, requireNonNull(directory).atHand());
    return !fileSources.containsKey(Sql.fold(id.name()))
        && (matches.isEmpty()
            ? id.handle().equals(DatasetId.DEFAULT_HANDLE)
            : matches.equals(List.of(id)));
  }

  /**
   * Tells whether any of these datasets reads otherwise after {@code failure}: a file that has gone
   * may mean a newer version, and an outage leaves the one that was pulled.
   */
  public boolean haveChanged(
      Collection<Dataset> datasets, QueriaException failure, CallContext context) {
    boolean mayBeStale =
        failure.code() == ErrorCode.NOT_FOUND || failure.code() == ErrorCode.BAD_DATA;
    boolean changed = false;
    for (Dataset dataset : datasets) {
      if (dataset instanceof StoredDataset stored
          && requireNonNull(store).isRemote()
          && (mayBeStale || (Store.isOutage(failure) && stored.tracker().hasOlderPull()))) {
        changed |= stored.tracker().recheck(stored, context);
      }
    }
    return changed;
  }

  /** Returns the descriptions that take no request and no engine to get. */
  public List<DatasetInfo> infosAtHand() {
    List<DatasetInfo> infos = new ArrayList<>();
    converted.values().forEach(dataset -> infos.add(dataset.source().info()));
    for (DatasetId id : directory == null ? List.<DatasetId>of() : directory.atHand()) {
      tracker(id).lastSeen().flatMap(dataset -> dataset.info().ifKnown()).ifPresent(infos::add);
    }
    infos.sort(Comparator.comparing(DatasetInfo::name));
    return infos;
  }

  private static List<DatasetId> matching(String name, DatasetId typed, List<DatasetId> ids) {
    return ids.stream()
        .filter(
            id ->
                id.name().equalsIgnoreCase(typed.name())
                    && (!name.contains("/") || id.handle().equalsIgnoreCase(typed.handle())))
        .toList();
  }

  private ConvertedDataset convert(
      FileSource source, FileSource.Wanted wanted, CallContext context) {
    refuseHiding();
    FileDataset current = source.current(wanted, context);
    return converted.compute(
        source.name(),
        (name, before) ->
            before != null && before.source().info().version().equals(current.info().version())
                ? before
                : new ConvertedDataset(source, current));
  }

  private QueriaException unknown(String name) {

    List<String> names = namesAtHand();
    names.remove(name);
    QueriaException unknown =
        new QueriaException(
            ErrorCode.NOT_FOUND,
            "There is no dataset "
                + name
                + "."
                + Suggestions.didYouMean(Suggestions.nearest(name, names, same -> same))
                + " List or search the datasets to find the name.");
    return store != null && store.isRemote()
        ? unknown
            .reworded(
                unknown.problem() + " The host answered 404, so it may also be private.", null)
            .withNext(NextStep.Kind.LOG_IN.step())
        : unknown;
  }
}
