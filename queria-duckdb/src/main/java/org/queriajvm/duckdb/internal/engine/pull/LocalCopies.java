package org.queriajvm.duckdb.internal.engine.pull;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.ResultTable;
import org.queriajvm.duckdb.internal.cache.Cache;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.common.sql.EngineError;
import org.queriajvm.duckdb.internal.engine.catalog.Describer;
import org.queriajvm.duckdb.internal.engine.fetch.Fetcher;
import org.queriajvm.duckdb.internal.engine.workspace.Workspaces;
import org.queriajvm.duckdb.internal.guard.Parser;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.names.Datasets;
import org.queriajvm.duckdb.internal.guard.names.DependencyFinder;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.guard.names.Mount;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.lake.published.Freshness;
import org.queriajvm.duckdb.internal.lake.published.RevisionFinder;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.duckdb.internal.lake.published.StoredDataset;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.duckdb.internal.store.StoredFile;
import org.queriajvm.duckdb.internal.store.Version;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.DatasetCache;
import org.queriajvm.spi.DatasetName;
import org.queriajvm.spi.Table;
import org.queriajvm.spi.TableInfo;
import org.queriajvm.spi.text.ByteSize;

/** Pulls whole datasets, and reports on the cache. */
public final class LocalCopies implements DatasetCache {
  private final Cache cache;
  private final CacheContents contents;
  private final Datasets datasets;
  private final Parser parser;
  private final Workspaces workspaces;
  private final Describer describer;

  public LocalCopies(
      Cache cache, Datasets datasets, Parser parser, Workspaces workspaces, Describer describer) {
    this.cache = cache;
    contents = new CacheContents(cache, datasets::zone);
    this.datasets = datasets;
    this.parser = parser;
    this.workspaces = workspaces;
    this.describer = describer;
  }

  @Override
  public ResultTable pull(List<String> names, CallContext context) {
    List<StoredDataset> pulled = Dependencies.closure(names, datasets, parser, context);
    Store store = datasets.store().orElseThrow();
    if (!store.isRemote()) {
      context.note(
          "The store is a folder on this machine, so nothing was fetched.",
          NextStep.Kind.COPY_DATASETS.step());
      return report(pulled, context);
    }
    for (StoredDataset dataset : pulled) {
      try {
        keep(dataset, context);
      } catch (QueriaException e) {
        if (e.code() == ErrorCode.IO_ERROR) {
          // The part that has filled the disk must be evictable, or nothing else could be fetched.
          dataset.cacheFolder().forgetUnfinishedPulls();
        }
        throw e;
      }
    }
    return report(pulled, context);
  }

  private void keep(StoredDataset dataset, CallContext context) {
    List<Version.Asset> assets = assets(dataset, context);
    List<Path> files =
        Stream.concat(
                assets.stream().map(dataset.cacheFolder()::meta),
                files(dataset, context).map(dataset::locate))
            .toList();
    dataset.tracker().keep(dataset, files, /* complete= */ false);
    assets.forEach(asset -> dataset.read(asset, context, file -> file));
    fetch(dataset, dataset.lake(context).tables(), context).close();
    describer.infoOrOutline(dataset, context);
    dataset.tracker().keep(dataset, files, /* complete= */ true);
  }

  @Override
  public ResultTable pullTo(List<String> names, Path folder, CallContext context) {
    List<StoredDataset> pulled = Dependencies.closure(names, datasets, parser, context);
    StoreWriter writer = new StoreWriter(folder);
    pulled.forEach(writer::checkRoomFor);
    for (StoredDataset dataset : pulled) {
      // A table at a time, so that the cache need not hold a dataset that is over its limit.
      for (LakeTable table : dataset.lake(context).tables()) {
        if (table.storedFiles().allMatch(file -> writer.hasData(dataset, file))) {
          continue;
        }
        Fetcher held = fetch(dataset, List.of(table), context);
        try (held) {
          table
              .storedFiles()
              .forEach(
                  file -> {
                    context.stopIfCancelled();
                    writer.addData(dataset, file);
                  });
        }
      }
      writer.addVersion(dataset, assets(dataset, context), context);
    }
    // These come last, as they send readers to the newest versions, which must be there by then.
    for (StoredDataset dataset : pulled) {
      new DependencyFinder(datasets, dataset, context).expiredPins().forEach(writer::markExpired);
    }
    for (String name : names.isEmpty() ? datasets.lock().orElseThrow().read().keySet() : names) {
      copyTag(DatasetName.parse(name), writer, context);
    }
    return report(pulled, context);
  }

  private void copyTag(DatasetName name, StoreWriter writer, CallContext context) {
    String revision = name.revision();
    if (revision != null) {
      DatasetId id = datasets.tracker(name.dataset(), Freshness.LISTING, context).id();
      Version version =
          datasets.versionChoice(context).open(id, revision, Freshness.STATEMENT).version();
      RevisionFinder.asRef(revision).ifPresent(ref -> writer.addTag(id, ref, version.id()));
    }
  }

  private Fetcher fetch(StoredDataset dataset, List<LakeTable> tables, CallContext context) {
    Mount mount = new Mount(dataset.name(), dataset);
    Set<Member> members =
        tables.stream()
            .map(table -> new Member(mount, table))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Fetcher fetcher;
    try {
      fetcher =
          Fetcher.ofWholeTables(
              datasets.store().orElseThrow(),
              new Binding(List.of(mount), members, Map.of(), Map.of(), null),
              workspaces,
              new EngineClock(context, null));
    } catch (SQLException e) {
      throw new QueriaException(ErrorCode.IO_ERROR, "DuckDB cannot start: " + EngineError.of(e), e);
    }
    try {
      fetcher.verify();
      return fetcher;
    } catch (RuntimeException e) {
      fetcher.close();
      throw e;
    }
  }

  private List<Version.Asset> assets(StoredDataset dataset, CallContext context) {
    List<Version.Asset> assets = new ArrayList<>(dataset.version().assets());
    for (Version.Asset document : describer.documents(dataset, context).values()) {
      Dependencies.unlessBroken(
          () -> dataset.read(document, context, file -> assets.add(document)), context);
    }
    for (TableInfo table : describer.infoOrOutline(dataset, context).tables()) {
      if (!table.hidden()) {
        dataset.profiles().fetch(table, context).ifPresent(assets::add);
      }
    }
    return assets;
  }

  private static Stream<StoredFile> files(StoredDataset dataset, CallContext context) {
    return dataset.lake(context).tables().stream().flatMap(LakeTable::storedFiles).distinct();
  }

  private static ResultTable report(List<StoredDataset> pulled, CallContext context) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (StoredDataset dataset : pulled) {
      long bytes = files(dataset, context).mapToLong(StoredFile::bytes).sum();
      rows.add(
          Table.row(
              dataset.name(),
              dataset.version().id(),
              files(dataset, context).count(),
              ByteSize.format(bytes),
              bytes));
    }
    return Table.of(List.of("datasource", "version", "files", "size", "bytes"), rows)
        .withNotes(context.notes());
  }

  @Override
  public ResultTable status(CallContext context) {
    return contents.status(context);
  }

  @Override
  public long clear() {
    return cache.clear();
  }

  @Override
  public long clear(List<String> names) {
    return contents.clear(names);
  }

  @Override
  public long clearAll() {
    return cache.clearAll();
  }
}
