package org.queriajvm.duckdb.internal.lake.published;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.cache.DatasetFolder;
import org.queriajvm.duckdb.internal.cache.DatasetFolder.Head;
import org.queriajvm.duckdb.internal.common.Threads;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.duckdb.internal.store.DatasetRef;
import org.queriajvm.duckdb.internal.store.FdlReader;
import org.queriajvm.duckdb.internal.store.Version;
import org.queriajvm.spi.CallContext;

/** Follows one dataset's newest version, or one pinned version, across runs and outages. */
public final class VersionTracker {
  public static final String HEAD = DatasetFolder.HEAD;

  /**
   * After an outage the host is left alone for this long, so that each call does not wait for it.
   */
  private static final Duration RESPITE = Duration.ofSeconds(30);

  private final Store store;
  private final DatasetId id;
  private final String slot;
  private final DatasetFolder folder;
  private final VersionCheck check;
  private final ReentrantLock asking = new ReentrantLock();
  private volatile @Nullable Head head;
  private volatile @Nullable StoredDataset opened;
  private volatile Instant downUntil = Instant.EPOCH;

  public VersionTracker(Store store, DatasetRef ref) {
    this.store = store;
    id = ref.id();
    slot = requireNonNullElse(ref.version(), HEAD);
    folder = store.folder(id);
    check = new VersionCheck(store, ref);
  }

  public boolean isPinned() {
    return !slot.equals(HEAD);
  }

  public DatasetId id() {
    return id;
  }

  public DatasetRef ref() {
    return new DatasetRef(id, isPinned() ? slot : null);
  }

  /**
   * Returns the dataset, or nothing if the store does not have it. A pinned version that was pulled
   * outlasts all but its withdrawal; one that was not is also absent if the cache lacks it offline.
   */
  public Optional<StoredDataset> open(Freshness freshness, CallContext context) {
    if (!isPinned()) {
      return follow(freshness, context);
    }
    Optional<StoredDataset> pulled = pulled().map(Head::version).map(this::dataset);
    if (pulled.isPresent()) {
      return isWithdrawn(freshness, context) ? Optional.empty() : pulled;
    }
    if (Expiry.remembered(store, ref()).isPresent()) {
      return Optional.empty();
    }
    return store.offline() ? lastSeen() : follow(freshness, context);
  }

  private boolean isWithdrawn(Freshness freshness, CallContext context) {
    try {
      return !store.offline()
          && FdlReader.isVersionId(slot)
          && (Expiry.remembered(store, ref()).isPresent() || follow(freshness, context).isEmpty())
          && Expiry.of(store, ref(), context).filter(Expiry::isWithdrawal).isPresent();
    } catch (QueriaException e) {
      context.stopIfCancelled();
      return false;
    }
  }

  private Optional<StoredDataset> follow(Freshness freshness, CallContext context) {
    Head known = known();
    if (store.offline()) {
      return Optional.of(fromCache("Offline", context).orElseThrow(this::notCached));
    }
    boolean listing = freshness == Freshness.LISTING;
    if (freshness != Freshness.NOW && Instant.now().isBefore(downUntil)) {
      return fromCache("The host does not answer", context);
    }
    if (known != null && (known.version() != null || listing) && isFresh(freshness)) {
      return datasetOf(known);
    }
    Threads.lock(asking, context);
    try {
      Head answer = check.ask(known, freshness, context);
      head = answer;
      return datasetOf(answer);
    } catch (QueriaException e) {
      Optional<StoredDataset> cached =
          Store.isOutage(e) && !context.isBackground()
              ? fromCache("The host does not answer", context)
              : Optional.empty();
      downUntil = cached.isPresent() ? Instant.now().plus(RESPITE) : Instant.EPOCH;
      return Optional.of(cached.orElseThrow(() -> e));
    } finally {
      asking.unlock();
    }
  }

  /**
   * Asks again after a failed download, and tells whether another version than {@code used} is now
   * to be read.
   */
  public boolean recheck(StoredDataset used, CallContext context) {
    return !store.offline()
        && open(Freshness.NOW, context).filter(now -> now.key().equals(used.key())).isEmpty();
  }

  /** Tells whether {@link #open} would answer without asking the store. */
  public boolean isFresh(Freshness freshness) {
    Head known = known();
    if (known == null) {
      return false;
    }
    // A 404 stands until the next refresh or login.
    boolean lasting =
        known.version() == null
            && known.absence() == null
            && store.isRemote()
            && freshness == Freshness.LISTING;
    return store.isFresh(
        known.checkedAtMillis(),
        known.login(),
        lasting ? Duration.ofDays(36_500) : freshness.maxAge(store));
  }

  public boolean isKnownAbsent() {
    Head known = known();
    return known != null
        && known.version() == null
        && (store.offline() || isFresh(Freshness.LISTING));
  }

  /** Returns the version last seen, however long ago, without a request. */
  public Optional<StoredDataset> lastSeen() {
    return cached().map(Head::version).map(this::dataset);
  }

  /** Returns when the store last confirmed the version in the cache. */
  public Optional<Instant> checkedAt() {
    return cached().map(known -> Instant.ofEpochMilli(known.checkedAtMillis()));
  }

  /** Keeps the files of {@code dataset} from eviction. */
  public void keep(StoredDataset dataset, List<Path> files, boolean complete) {
    folder.keep(
        slot,
        check.headOf(dataset.cachedFiles().format(), dataset.version(), null),
        files,
        complete);
  }

  /** Lets the cache find this version by its id, also once it is no longer the newest. */
  public void rememberById(StoredDataset dataset) {
    String version = dataset.version().id();
    if (!isPinned()) {
      cached()
          .filter(known -> known.isOf(version))
          .ifPresent(known -> folder.remember(version, known));
    }
  }

  private Optional<Head> pulled() {
    return isPinned() ? folder.pullOf(slot) : folder.pulled(slot).map(DatasetFolder.Pulled::head);
  }

  private @Nullable Head known() {
    if (head == null) {
      folder
          .head(slot)
          .or(
              () ->
                  isPinned() ? folder.head(HEAD).filter(last -> last.isOf(slot)) : Optional.empty())
          .ifPresent(stored -> head = stored);
    }
    return head;
  }

  private Optional<StoredDataset> datasetOf(Head known) {
    if (known.absence() != null) {
      throw withPulledCopy(new QueriaException(ErrorCode.NOT_FOUND, known.absence()));
    }
    return Optional.ofNullable(known.version()).map(this::dataset);
  }

  /** Adds to the news that the store lacks the dataset that a pulled copy is left, if one is. */
  public QueriaException withPulledCopy(QueriaException absence) {
    return pulled().isPresent()
        ? absence
            .reworded(absence.problem() + " The copy that you pulled still opens.", null)
            .withNext(NextStep.Kind.GO_OFFLINE.step())
        : absence;
  }

  /** Tells whether another version than the last one seen would answer without the host. */
  public boolean hasOlderPull() {
    return olderPull().isPresent();
  }

  private Optional<Head> olderPull() {
    Optional<String> latest = cached().map(Head::version).map(this::keyOf);
    return pulled()
        .filter(any -> !isPinned())
        .filter(pulled -> !Optional.ofNullable(pulled.version()).map(this::keyOf).equals(latest));
  }

  /** Without the host, a pulled version is better than a newer one that is only partly there. */
  private Optional<StoredDataset> fromCache(String why, CallContext context) {
    if (isPinned()) {
      // It cannot be out of date, so there is nothing to note.
      return lastSeen();
    }
    Optional<Head> pulled = olderPull();
    Optional<Head> chosen = pulled.or(this::cached);
    String origin =
        pulled.isPresent()
            ? " comes from the copy pulled "
            : " comes from the cache; it was last checked ";
    String outdated =
        pulled.isPresent()
            ? " The store has had a newer version since. "
                + context.advice().words(NextStep.Kind.PULL.of(ref().typed()))
            : "";
    chosen.ifPresent(
        known ->
            context.note(
                why
                    + ", so "
                    + id.name()
                    + origin
                    + Ages.since(Instant.ofEpochMilli(known.checkedAtMillis()))
                    + "."
                    + outdated));
    return chosen.map(Head::version).map(this::dataset);
  }

  private Optional<Head> cached() {
    return Optional.ofNullable(known()).filter(known -> known.version() != null).or(this::pulled);
  }

  private synchronized StoredDataset dataset(Version version) {
    StoredDataset current = opened;
    if (current == null || !current.key().equals(keyOf(version))) {
      current = new StoredDataset(store, this, version);
      opened = current;
    }
    return current;
  }

  private String keyOf(Version version) {
    return StoredDataset.keyOf(id, version);
  }

  private QueriaException notCached() {
    return new QueriaException(
            ErrorCode.UNAVAILABLE, "The dataset " + id.name() + " is not in the cache.")
        .withNext(NextStep.Kind.GO_ONLINE.step(), NextStep.Kind.PULL.of(ref().typed()));
  }
}
