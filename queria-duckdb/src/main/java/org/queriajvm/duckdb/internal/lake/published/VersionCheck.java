package org.queriajvm.duckdb.internal.lake.published;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.cache.DatasetFolder;
import org.queriajvm.duckdb.internal.cache.DatasetFolder.Head;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.duckdb.internal.store.DatasetRef;
import org.queriajvm.duckdb.internal.store.FdlReader;
import org.queriajvm.duckdb.internal.store.HttpStorage;
import org.queriajvm.duckdb.internal.store.Storage;
import org.queriajvm.duckdb.internal.store.Version;
import org.queriajvm.duckdb.internal.store.VersionFinder;
import org.queriajvm.spi.CallContext;

/** Asks the store for a dataset's newest or pinned version, and records the answer in the cache. */
final class VersionCheck {
  private final Store store;
  private final DatasetRef ref;
  private final DatasetId id;
  private final String slot;
  private final DatasetFolder folder;

  VersionCheck(Store store, DatasetRef ref) {
    this.store = store;
    this.ref = ref;
    id = ref.id();
    slot = requireNonNullElse(ref.version(), DatasetFolder.HEAD);
    folder = store.folder(id);
  }

  /** {@code known} is what was learnt before. */
  Head ask(@Nullable Head known, Freshness freshness, CallContext context) {
    // Another thread or process may have asked in the meantime.
    Head latest = store.isRemote() ? folder.head(slot).orElse(null) : null;
    if (latest != null
        && latest.version() != null
        && store.isFresh(latest.checkedAtMillis(), latest.login(), freshness.maxAge(store))) {
      return latest;
    }
    Version before = known == null ? null : known.version();
    Head answer;
    try {
      Version found = find(known, freshness, context).orElse(null);
      answer = headOf(formatOf(found), found, null);
    } catch (QueriaException e) {
      if (e.code() != ErrorCode.NOT_FOUND) {
        throw e;
      }
      answer = headOf(DatasetFolder.FORMAT, null, e.problem());
    }
    dropIfWithdrawn(before, answer.version(), context);
    // A mistyped version leaves no record.
    boolean mistyped = ref.version() != null && before == null && answer.version() == null;
    if ((store.isRemote() && !mistyped)
        || (answer.version() != null
            && (before == null
                || !StoredDataset.keyOf(id, before)
                    .equals(StoredDataset.keyOf(id, answer.version()))))) {
      folder.remember(slot, answer);
    }
    return answer;
  }

  private Optional<Version> find(@Nullable Head known, Freshness freshness, CallContext context) {
    Version before = known == null ? null : known.version();
    boolean distrust =
        known != null && known.checkedAtMillis() < store.refreshBefore().toEpochMilli();
    Storage storage = store.storage();
    if (before != null && storage instanceof HttpStorage host) {
      storage =
          distrust || freshness == Freshness.NOW ? host.brieflyUnlessLimited() : host.briefly();
    }
    if (FdlReader.isVersionId(slot)) {
      return new FdlReader(storage, id, context).pinned(slot);
    }
    return new VersionFinder(storage, store.apiUrl())
        .find(
            id,
            distrust ? null : before,
            path -> new AssetReader(store, ref).fingerprint(path, context),
            context)
        .filter(found -> ref.version() == null || found.id().equals(slot));
  }

  /** A refresh also stops trusting the copies of format 1, which may be of an earlier file. */
  private int formatOf(@Nullable Version version) {
    return version == null || store.isRefreshing() || !store.isRemote()
        ? DatasetFolder.FORMAT
        : folder.filesOf(version).format();
  }

  /** When the version in use changes or goes, the reason may be that it must not be kept. */
  private void dropIfWithdrawn(
      @Nullable Version before, @Nullable Version now, CallContext context) {
    if (before != null
        && before.fdl() != null
        && (now == null || !now.id().equals(before.id()))
        && store.storage() instanceof HttpStorage host
        && new FdlReader(host.briefly(), id, context).isWithdrawn(before.id())) {
      store.cache().clearUnpulled(folder);
    }
  }

  Head headOf(int format, @Nullable Version version, @Nullable String absence) {
    return new Head(
        format,
        store.storage().location(),
        id,
        System.currentTimeMillis(),
        version,
        absence,
        store.login());
  }
}
