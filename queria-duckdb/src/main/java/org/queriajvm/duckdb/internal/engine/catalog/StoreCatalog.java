package org.queriajvm.duckdb.internal.engine.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.guard.names.Datasets;
import org.queriajvm.duckdb.internal.guard.names.NamedVersions;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.duckdb.internal.lake.published.StoredDataset;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.DatasetName;
import org.queriajvm.spi.DatasetSummary;
import org.queriajvm.spi.DatasetVersion;
import org.queriajvm.spi.TableInfo;
import org.queriajvm.spi.TableProfile;

/** The catalog of a store's datasets together with the demo's or the user's files. */
public final class StoreCatalog implements Catalog {
  private final Datasets datasets;
  private final NamedVersions versions;
  private final Describer describer;
  private final @Nullable PublishedDatasets published;

  public StoreCatalog(Datasets datasets, Describer describer) {
    this.datasets = datasets;
    this.describer = describer;
    versions = new NamedVersions(datasets);
    published =
        datasets
            .store()
            .map(store -> new PublishedDatasets(datasets, store, describer))
            .orElse(null);
  }

  @Override
  public List<DatasetSummary> list(CallContext context) {
    return Stream.concat(
            files(context).stream()
                .map(info -> new DatasetSummary(info.name(), info.description())),
            fromStore(store -> store.list(context), context))
        .sorted(Comparator.comparing(DatasetSummary::name))
        .toList();
  }

  @Override
  public List<DatasetInfo> describeAll(
      UnaryOperator<List<DatasetSummary>> likeliestFirst, CallContext context) {
    return Stream.concat(
            files(context).stream(),
            fromStore(store -> store.describeAll(likeliestFirst, context), context))
        .sorted(Comparator.comparing(DatasetInfo::name))
        .toList();
  }

  @Override
  public DatasetInfo describe(String dataset, CallContext context) {
    DatasetInfo info = describer.info(versions.open(dataset, context), context);
    return info.named(
        new DatasetName(info.name(), DatasetName.parse(dataset).revision()).toString());
  }

  @Override
  public List<DatasetVersion> history(String dataset, int limit, CallContext context) {
    return versions.history(
        dataset, limit, each -> describer.infoOrOutline(each, context), context);
  }

  @Override
  public List<DatasetInfo> describeAtHand() {
    return datasets.infosAtHand();
  }

  @Override
  public Optional<String> readme(String dataset, CallContext context) {
    return describer.readme(versions.open(dataset, context), context);
  }

  @Override
  public Optional<String> guide(String dataset, String folder, CallContext context) {
    return describer.guide(versions.open(dataset, context), folder, context);
  }

  @Override
  public Optional<TableProfile> profile(String dataset, TableInfo table, CallContext context) {
    return lastSeen(dataset, context).flatMap(stored -> stored.profiles().read(table, context));
  }

  @Override
  public boolean mayHaveDataAtHand(String dataset, TableInfo table, CallContext context) {
    return datasets.store().filter(Store::isRemote).isEmpty()
        || lastSeen(dataset, context).map(stored -> stored.hasCachedData(table)).orElse(true);
  }

  /** The version that was just described or read; nothing for the user's files. */
  private Optional<StoredDataset> lastSeen(String dataset, CallContext context) {
    try {
      return versions.lastSeen(dataset, context);
    } catch (QueriaException e) {
      context.stopIfCancelled();
      return Optional.empty(); // Two publishers may share a short name.
    }
  }

  @Override
  public List<String> readingNotes(String dataset, List<TableInfo> tables, CallContext context) {
    return datasets
        .openFiles(DatasetName.parse(dataset).dataset(), context)
        .map(files -> files.source().notesWith(tables, context.advice()))
        .orElse(List.of());
  }

  /** The user's own files stay usable while the host is not. */
  private <T> Stream<T> fromStore(
      Function<PublishedDatasets, List<T>> question, CallContext context) {
    try {
      return published == null ? Stream.empty() : question.apply(published).stream();
    } catch (QueriaException e) {
      context.stopIfCancelled();
      if (datasets.fileDatasetNames().isEmpty()) {
        throw e;
      }
      context.note("Only the attached files are shown. " + context.advice().explain(e));
      return Stream.empty();
    }
  }

  private List<DatasetInfo> files(CallContext context) {
    datasets.refuseHiding();
    List<DatasetInfo> infos = new ArrayList<>();
    for (String name : datasets.fileDatasetNames()) {
      try {
        infos.add(describe(name, context));
      } catch (QueriaException e) {
        context.stopIfCancelled();
        context.note(name + " is left out. " + context.advice().explain(e));
      }
    }
    return infos;
  }

  @Override
  public void close() {
    datasets.close();
    if (published != null) {
      published.close();
    }
  }
}
