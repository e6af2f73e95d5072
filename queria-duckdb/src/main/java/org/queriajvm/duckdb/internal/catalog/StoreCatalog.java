package org.queriajvm.duckdb.internal.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.dataset.Datasets;
import org.queriajvm.duckdb.internal.describe.Describer;
import org.queriajvm.internal.model.DatasetInfo;
import org.queriajvm.internal.model.DatasetSummary;
import org.queriajvm.internal.model.TableInfo;
import org.queriajvm.internal.port.Catalog;
import org.queriajvm.internal.port.Work;

/** The catalog of a store's datasets together with the demo's or the user's files. */
public final class StoreCatalog implements Catalog {
  private final Datasets datasets;
  private final Describer describer;
  private final @Nullable PublishedDatasets published;

  public StoreCatalog(Datasets datasets, Describer describer) {
    this.datasets = datasets;
    this.describer = describer;
    published =
        datasets
            .store()
            .map(store -> new PublishedDatasets(datasets, store, describer))
            .orElse(null);
  }

  @Override
  public List<DatasetSummary> list(Work work) {
    return Stream.concat(
            files(work).stream().map(info -> new DatasetSummary(info.name(), info.description())),
            fromStore(store -> store.list(work), work))
        .sorted(Comparator.comparing(DatasetSummary::name))
        .toList();
  }

  @Override
  public List<DatasetInfo> describeAll(
      UnaryOperator<List<DatasetSummary>> likeliestFirst, Work work) {
    return Stream.concat(
            files(work).stream(), fromStore(store -> store.describeAll(likeliestFirst, work), work))
        .sorted(Comparator.comparing(DatasetInfo::name))
        .toList();
  }

  @Override
  public DatasetInfo describe(String dataset, Work work) {
    return describer.info(datasets.open(dataset, work), work);
  }

  @Override
  public List<DatasetInfo> describeAtHand() {
    return datasets.infosAtHand();
  }

  @Override
  public Optional<String> readme(String dataset, Work work) {
    return describer.readme(datasets.open(dataset, work), work);
  }

  @Override
  public List<String> readingNotes(String dataset, List<TableInfo> tables, Work work) {
    return datasets
        .openFiles(dataset, work)
        .map(files -> files.source().notesWith(tables))
        .orElse(List.of());
  }

  /** The user's own files stay usable while the host is not. */
  private <T> Stream<T> fromStore(Function<PublishedDatasets, List<T>> question, Work work) {
    try {
      return published == null ? Stream.empty() : question.apply(published).stream();
    } catch (QueriaException e) {
      work.stopIfCancelled();
      if (datasets.fileDatasetNames().isEmpty()) {
        throw e;
      }
      work.note("Only the attached files are shown. " + e.getMessage());
      return Stream.empty();
    }
  }

  private List<DatasetInfo> files(Work work) {
    List<DatasetInfo> infos = new ArrayList<>();
    for (String name : datasets.fileDatasetNames()) {
      try {
        infos.add(describe(name, work));
      } catch (QueriaException e) {
        work.stopIfCancelled();
        work.note(name + " is left out. " + e.getMessage());
      }
    }
    return infos;
  }

  @Override
  public void close() {
    if (published != null) {
      published.close();
    }
  }
}
