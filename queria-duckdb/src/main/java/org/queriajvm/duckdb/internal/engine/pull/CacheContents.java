package org.queriajvm.duckdb.internal.engine.pull;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.duckdb.internal.cache.Cache;
import org.queriajvm.duckdb.internal.cache.DatasetFolder;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.lake.published.RevisionFinder;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.duckdb.internal.store.DatasetRef;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.DatasetName;
import org.queriajvm.spi.Table;
import org.queriajvm.spi.text.ByteSize;

/** Shows and removes the datasets that the cache has of any store. It makes no request. */
final class CacheContents {
  private static final List<String> COLUMNS =
      List.of(
          "datasource",
          "version",
          "pulled",
          "size",
          "bytes",
          "checked_at",
          "store",
          "pulled_versions");

  private final Cache cache;
  private final Supplier<ZoneId> zone;

  CacheContents(Cache cache, Supplier<ZoneId> zone) {
    this.cache = cache;
    this.zone = zone;
  }

  ResultTable status(CallContext context) {
    List<Cache.Usage> usage =
        cache.usage().stream()
            .sorted(Comparator.comparing(entry -> entry.head().id().name()))
            .toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Cache.Usage entry : usage) {
      DatasetFolder.Head head = entry.head();
      String version = head.version() == null ? null : head.version().id();
      List<String> pulled = entry.folder().pulledVersions();
      if (entry.folder().pulled(DatasetFolder.HEAD).isPresent() && !pulled.contains(version)) {
        context.note(
            head.id().name() + " was pulled at an older version.",
            NextStep.Kind.PULL.of(DatasetRef.newest(head.id()).typed()));
      }
      rows.add(
          Table.row(
              head.id().name(),
              version,
              !pulled.isEmpty(),
              ByteSize.format(entry.bytes()),
              entry.bytes(),
              Instant.ofEpochMilli(head.checkedAtMillis())
                  .truncatedTo(ChronoUnit.SECONDS)
                  .toString(),
              head.store(),
              pulled.isEmpty() ? null : String.join(", ", pulled)));
    }
    long pulled = usage.stream().mapToLong(Cache.Usage::pulledBytes).sum();
    long fetched = usage.stream().mapToLong(Cache.Usage::bytes).sum() - pulled;
    context.note(
        cache.root()
            + " holds "
            + ByteSize.format(fetched)
            + " of its limit of "
            + ByteSize.format(cache.limit())
            + ", besides "
            + ByteSize.format(pulled)
            + " pulled and "
            + ByteSize.format(cache.conversionBytes())
            + " converted from the demo and attached files.");
    return Table.of(COLUMNS, rows).withNotes(context.notes());
  }

  /** Removes nothing unless every name is found. Returns the bytes freed. */
  long clear(List<String> names) {
    List<Cache.Usage> cached = cache.usage();
    List<LongSupplier> removals = new ArrayList<>();
    for (String typed : names) {
      DatasetName name = DatasetName.parse(typed);
      int before = removals.size();
      for (Cache.Usage entry : cached) {
        DatasetId id = entry.head().id();
        DatasetFolder folder = entry.folder();
        if (!Sql.same(name.dataset(), name.hasHandle() ? id.qualified() : id.name())) {
          continue;
        }
        if (name.revision() == null) {
          removals.add(() -> cache.clear(folder));
        } else {
          RevisionFinder.remembered(folder, name.revision(), zone.get())
              .filter(folder::knows)
              .ifPresent(version -> removals.add(() -> clear(folder, version)));
        }
      }
      if (removals.size() == before) {
        throw new QueriaException(
                ErrorCode.NOT_FOUND, typed + " is not in the cache, so nothing was removed.")
            .withNext(NextStep.Kind.SHOW_CACHE.step());
      }
    }
    return removals.stream().mapToLong(LongSupplier::getAsLong).sum();
  }

  private long clear(DatasetFolder folder, String version) {
    folder.forgetPullsOf(version);
    return cache.clearUnpulled(folder);
  }
}
