package org.queriajvm.internal.port;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.queriajvm.internal.model.DatasetInfo;
import org.queriajvm.internal.model.DatasetSummary;
import org.queriajvm.internal.model.TableInfo;

/** The descriptions of a store's datasets. Safe across threads. Warnings go to the work's notes. */
public interface Catalog extends AutoCloseable {
  /** Lists the datasets by name. Over a network this does not wait for their titles. */
  List<DatasetSummary> list(Work work);

  /**
   * Describes as many datasets as can be had in a few seconds, by name, and notes the rest. A
   * dataset that has not changed comes back as the same object.
   *
   * @param likeliestFirst orders the datasets that have still to be fetched
   */
  List<DatasetInfo> describeAll(UnaryOperator<List<DatasetSummary>> likeliestFirst, Work work);

  /** Describes {@code name} or {@code handle/name}; an unknown one fails with the nearest names. */
  DatasetInfo describe(String dataset, Work work);

  /** Returns the datasets whose descriptions are at hand, without any request. */
  List<DatasetInfo> describeAtHand();

  Optional<String> readme(String dataset, Work work);

  /** Says which of an attached dataset's files were passed over, and how these tables were read. */
  default List<String> readingNotes(String dataset, List<TableInfo> tables, Work work) {
    return List.of();
  }

  @Override
  void close();
}
