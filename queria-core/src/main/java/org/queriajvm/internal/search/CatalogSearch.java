package org.queriajvm.internal.search;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.queriajvm.NextStep;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import org.queriajvm.SearchRequest.EntryType;
import org.queriajvm.internal.values.NamedTable;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.DatasetSummary;
import org.queriajvm.spi.Provenance;
import org.queriajvm.spi.Table;
import org.queriajvm.spi.TableInfo;

/** The search use case. Safe across threads. */
public final class CatalogSearch {
  private static final String NOT_AMONG_VALUES =
      " A keyword is not looked for among the values in tables: search by value for those.";
  private static final String OTHER_WORDS =
      " Try fewer or broader words, or Japanese ones (人口 for population).";

  /** A best row below this score has only some of the words, or only related ones. */
  private static final float WEAK = 0.3f;

  private final Catalog catalog;
  private IdentityHashMap<DatasetInfo, DatasetIndex> indexes = new IdentityHashMap<>();

  public CatalogSearch(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Reads the glossary now, for a process that has a thread to spare before its first search. */
  public static void loadGlossary() {
    Glossary unused = Glossary.bundled();
    Place unusedPlace = Places.listed("");
  }

  public ResultTable search(SearchRequest request, CallContext context) {
    SearchInput.checkLimit(request.limit());
    if (!isNarrowed(request)) {
      throw SearchInput.refusal("There is nothing to search for.")
          .withNext(NextStep.Kind.GIVE_KEYWORD_OR_FILTER.step());
    }
    List<Hit> hits = hits(request, request.entryType().orElse(null), context);
    return result(Hit.COLUMNS, hits, Hit::row, request.limit(), context);
  }

  static boolean isNarrowed(SearchRequest request) {
    return !request.keyword().isBlank() || !new TableFilters(request).isEmpty();
  }

  /** Returns the tables that match, best first; with no keyword and no filter, all listed ones. */
  List<NamedTable> tables(SearchRequest request, CallContext context) {
    List<NamedTable> tables = new ArrayList<>();
    if (isNarrowed(request)) {
      for (Hit hit : hits(request, EntryType.TABLE, context)) {
        tables.add(
            new NamedTable(hit.dataset().name(), hit.dataset(), requireNonNull(hit.table())));
      }
    } else {
      for (DatasetInfo dataset : catalog.describeAll(UnaryOperator.identity(), context)) {
        dataset.tables().stream()
            .filter(table -> !table.hidden())
            .forEach(table -> tables.add(new NamedTable(dataset.name(), dataset, table)));
      }
    }
    return tables;
  }

  private List<Hit> hits(SearchRequest request, @Nullable EntryType type, CallContext context) {
    String keyword = SearchInput.text(request.keyword(), "The keyword");
    TableFilters filters = new TableFilters(request);
    Corpus corpus =
        index(
            catalog.describeAll(
                summaries -> likeliestFirst(summaries, keyword + ' ' + filters.asKeyword()),
                context));
    context.stopIfCancelled();
    return filters.isEmpty()
        ? ranked(keyword, type, null, corpus, context)
        : filtered(keyword, type, filters, corpus, context);
  }

  private static List<Hit> filtered(
      String keyword,
      @Nullable EntryType type,
      TableFilters filters,
      Corpus corpus,
      CallContext context) {
    if (type != null && type != EntryType.TABLE) {
      context.note("Filters return tables, so the entry type was ignored.");
    }
    List<Hit> passed = filters.apply(corpus, context);
    if (passed.isEmpty()) {
      context.note(
          "No table passes the filters. Drop one, or give its words as the keyword: not every dataset declares its join keys.");
    }
    if (passed.isEmpty() || keyword.isEmpty()) {
      return passed;
    }
    Set<TableInfo> allowed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Hit hit : passed) {
      allowed.add(requireNonNull(hit.table()));
    }
    return ranked(keyword, EntryType.TABLE, allowed, corpus, context);
  }

  private static List<Hit> ranked(
      String keyword,
      @Nullable EntryType type,
      @Nullable Set<TableInfo> allowed,
      Corpus corpus,
      CallContext context) {
    Query query = QueryParser.parse(keyword, corpus);
    Ranking ranking = new Ranking(query, corpus);
    List<Hit> hits = ranking.hits(type, allowed);
    List<String> missing = ranking.missingWords();
    if (!hits.isEmpty()) {
      for (String note : query.notes()) {
        context.note(note);
      }
      if (!missing.isEmpty()) {
        context.note(
            "No name or description mentions "
                + quoted(missing)
                + ", so these rows are a guess from the other words. It may still be a value in a table: search by value.");
      } else if (query.notes().isEmpty() && hits.get(0).score() < WEAK) {
        context.note(
            "These rows are a guess: no description matches the keyword well. Try other words.");
      }
    } else if (!ranking.hits(null, null).isEmpty()) {
      context.note(
          "'"
              + keyword
              + "' has matches, but none "
              + (allowed == null
                  ? "of that entry type. Search without it."
                  : "that passes the filters. Drop the keyword or a filter."));
    } else {
      String cause =
          missing.isEmpty() || query.words().size() == 1
              ? ""
              : ": no description mentions " + quoted(missing);
      context.note(
          "Nothing matches '"
              + keyword
              + "'"
              + cause
              + "."
              + NOT_AMONG_VALUES
              + NameLists.advice(keyword, corpus)
              + OTHER_WORDS,
          NextStep.Kind.LIST_DATASETS.step());
    }
    return hits;
  }

  static <T> ResultTable result(
      List<String> columns,
      List<T> hits,
      Function<T, List<@Nullable Object>> row,
      int limit,
      CallContext context) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (T hit : hits.subList(0, Math.min(hits.size(), limit))) {
      rows.add(row.apply(hit));
    }
    Table table = Table.of(columns, rows).withNotes(context.notes());
    return hits.size() <= limit
        ? table
        : table.truncatedTo(
            rows,
            "These are the best "
                + limit
                + " of "
                + hits.size()
                + " matches. Raise the limit, or narrow the search with a word, an entry type or a filter.");
  }

  /** Indexes only what has changed since the last search, and forgets what has gone. */
  private synchronized Corpus index(List<DatasetInfo> datasets) {
    IdentityHashMap<DatasetInfo, DatasetIndex> current = new IdentityHashMap<>();
    List<DatasetIndex> ordered = new ArrayList<>();
    for (DatasetInfo dataset : datasets) {
      DatasetIndex index = indexes.get(dataset);
      index = index == null ? new DatasetIndex(dataset) : index;
      current.put(dataset, index);
      ordered.add(index);
    }
    indexes = current;
    return new Corpus(ordered);
  }

  private static List<DatasetSummary> likeliestFirst(
      List<DatasetSummary> summaries, String keyword) {
    if (summaries.size() < 2) {
      return summaries;
    }
    List<DatasetIndex> outlines = new ArrayList<>();
    for (DatasetSummary summary : summaries) {
      outlines.add(
          new DatasetIndex(
              new DatasetInfo(
                  summary.name(), "", null, summary.description(), Provenance.NONE, List.of())));
    }
    Corpus corpus = new Corpus(outlines);
    Map<String, Float> scores =
        new Ranking(QueryParser.parse(keyword, corpus), corpus).datasetScores();
    List<DatasetSummary> ordered = new ArrayList<>(summaries);
    ordered.sort(Comparator.comparingDouble(summary -> -scores.getOrDefault(summary.name(), 0f)));
    return ordered;
  }

  private static String quoted(List<String> words) {
    return "'" + String.join("' or '", words) + "'";
  }
}
