package org.queriajvm.duckdb.internal.engine.catalog;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.Source;
import org.queriajvm.duckdb.internal.attach.ConvertedDataset;
import org.queriajvm.duckdb.internal.common.DeepStack;
import org.queriajvm.duckdb.internal.common.Json;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.engine.workspace.Workspaces;
import org.queriajvm.duckdb.internal.guard.Parser;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.names.Datasets;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.guard.names.Mount;
import org.queriajvm.duckdb.internal.guard.names.Resolver;
import org.queriajvm.duckdb.internal.lake.Lake;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.lake.description.DatasetJson;
import org.queriajvm.duckdb.internal.lake.description.Documentation;
import org.queriajvm.duckdb.internal.lake.description.TabledocRow;
import org.queriajvm.duckdb.internal.lake.description.TabledocSchema;
import org.queriajvm.duckdb.internal.lake.published.Dataset;
import org.queriajvm.duckdb.internal.lake.published.StoredDataset;
import org.queriajvm.duckdb.internal.store.Version;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.ColumnInfo;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.Provenance;
import org.queriajvm.spi.TableInfo;
import org.queriajvm.spi.Terms;

/** Works out a dataset's descriptions, once for each version. Safe across threads. */
public final class Describer {
  private static final Duration LONGEST_READING = Duration.ofMinutes(1);
  private static final String README = "README.md";

  private static final int MOST_GUIDES = 5;

  private final Datasets datasets;
  private final Parser parser;
  private final Workspaces workspaces;

  public Describer(Datasets datasets, Parser parser, Workspaces workspaces) {
    this.datasets = datasets;
    this.parser = parser;
    this.workspaces = workspaces;
  }

  public DatasetInfo info(Dataset dataset, CallContext context) {
    return dataset instanceof StoredDataset stored
        ? stored.info().get(context, () -> DeepStack.call(context, () -> describe(stored, context)))
        : ((ConvertedDataset) dataset).source().info();
  }

  /** Describes a table or view, if that can be done. */
  public Optional<TableInfo> table(Member member, CallContext context) {
    return ifPossible(member.dataset(), context).stream()
        .flatMap(info -> info.tables().stream())
        .filter(
            table ->
                table.name().equals(member.source().name())
                    && table.schema().equals(member.source().schema()))
        .findFirst();
  }

  /** Cites the tables that a statement reads, dataset by dataset. A citation may repeat. */
  public List<Source> sources(Binding binding, CallContext context) {
    Map<String, DatasetInfo> infos = new HashMap<>();
    Function<Dataset, DatasetInfo> infoOf =
        dataset -> infos.computeIfAbsent(dataset.key(), key -> infoOrOutline(dataset, context));
    TermsRead read = new TermsRead(binding.graph(), infoOf.andThen(DatasetInfo::provenance));
    List<Source> sources = new ArrayList<>();
    for (Mount mount : binding.used()) {
      for (Terms terms : read.of(mount.dataset())) {
        sources.addAll(infoOf.apply(mount.dataset()).cite(terms));
      }
    }
    return sources;
  }

  /**
   * A statement keeps its answer, and a pull its files, even if the dataset cannot be described.
   */
  public DatasetInfo infoOrOutline(Dataset dataset, CallContext context) {
    return ifPossible(dataset, context)
        .orElseGet(
            () ->
                new DatasetInfo(
                    dataset.name(),
                    ((StoredDataset) dataset).version().id(),
                    null,
                    Description.NONE,
                    Provenance.NONE,
                    List.of()));
  }

  public Optional<String> readme(Dataset dataset, CallContext context) {
    return dataset instanceof StoredDataset stored
        ? Optional.ofNullable(documents(stored, context).get(README))
            .map(asset -> stored.text(asset, context))
        : Optional.ofNullable(((ConvertedDataset) dataset).source().readme());
  }

  /** Returns a folder's README, or else its other Markdown documents in a row. */
  Optional<String> guide(Dataset dataset, String folder, CallContext context) {
    if (!(dataset instanceof StoredDataset stored)) {
      return Optional.empty();
    }
    Map<String, Version.Asset> documents = documents(stored, context);
    Version.Asset readme = documents.get(folder + "/" + README);
    if (readme != null) {
      return Optional.of(stored.text(readme, context));
    }
    return documents.entrySet().stream()
        .filter(document -> document.getKey().matches(Pattern.quote(folder) + "/[^/]+\\.md"))
        .limit(MOST_GUIDES)
        .map(document -> stored.text(document.getValue(), context))
        .reduce((before, next) -> before + "\n\n" + next);
  }

  /** Returns the documents that come with a dataset, by their paths. */
  public Map<String, Version.Asset> documents(StoredDataset dataset, CallContext context) {
    Version.Fdl fdl = dataset.version().fdl();
    Map<String, Version.Asset> documents = new TreeMap<>();
    if (fdl != null) {
      for (TabledocRow file :
          fromLeastMetadata(
                  dataset,
                  context,
                  metadata -> tabledoc(dataset, metadata.lake(), Set.of("files"), context))
              .getOrDefault("files", List.of())) {
        String sha256 = file.text("sha256");
        if (sha256.matches("[0-9a-f]{64}")) {
          documents.put(
              file.text("path"), new Version.Asset(fdl.root() + "assets/" + sha256, -1, sha256));
        }
      }
    }
    return documents;
  }

  /**
   * Tells whether a failure says nothing about the dataset itself, and so must not be remembered.
   */
  public static boolean mayPass(QueriaException failure) {
    return switch (failure.code()) {
      case UNAVAILABLE, RATE_LIMITED, UNAUTHORIZED, CANCELLED, IO_ERROR -> true;
      default -> false;
    };
  }

  private Optional<DatasetInfo> ifPossible(Dataset dataset, CallContext context) {
    try {
      return Optional.of(info(dataset, context));
    } catch (QueriaException e) {
      context.stopIfCancelled();
      context.note(
          "The licence and descriptions of "
              + dataset.name()
              + " are not known. "
              + context.advice().after(e.problem(), e.nextSteps()));
      return Optional.empty();
    }
  }

  /**
   * Works from {@code tables.json} if that leads to the descriptions. Otherwise they may be
   * comments, which only the metadata file has; and that file has the last word on whatever fails.
   */
  private static <T> T fromLeastMetadata(
      StoredDataset dataset, CallContext context, Function<StoredDataset.Metadata, T> reader) {
    try {
      Optional<StoredDataset.Metadata> listed =
          dataset.listedMetadata(context).filter(metadata -> TabledocRows.areIn(metadata.lake()));
      if (listed.isPresent()) {
        return reader.apply(listed.get());
      }
    } catch (QueriaException e) {
      if (mayPass(e)) {
        throw e;
      }
    }
    return reader.apply(dataset.metadata(context));
  }

  private DatasetInfo describe(StoredDataset dataset, CallContext context) {
    return fromLeastMetadata(dataset, context, metadata -> describe(dataset, metadata, context));
  }

  private DatasetInfo describe(
      StoredDataset dataset, StoredDataset.Metadata metadata, CallContext context) {
    Lake lake = metadata.lake();
    Documentation documentation = documentation(dataset, lake, context);
    List<TableInfo> tables = new ArrayList<>();
    for (LakeTable table : lake.tables()) {
      List<ColumnInfo> columns =
          table.columns().stream()
              .map(
                  column ->
                      column(
                          documentation, table, column.name(), column.typeName(), column.comment()))
              .toList();
      tables.add(relation(documentation, table, table.comment(), columns, table.problem()));
    }
    if (!lake.views().isEmpty()) {
      ViewColumns bound = viewColumns(dataset, metadata, context);
      for (Lake.View view : lake.views()) {
        List<ColumnInfo> columns =
            bound.of(view).stream()
                .map(
                    column ->
                        column(
                            documentation,
                            view,
                            column.name(),
                            column.type(),
                            view.columnComments().get(column.name())))
                .toList();
        tables.add(relation(documentation, view, view.comment(), columns, bound.problem(view)));
      }
    }
    tables.sort(Comparator.comparing(TableInfo::schema).thenComparing(TableInfo::name));
    Version version = dataset.version();
    String updatedAt =
        Optional.ofNullable(version.fdl()).map(Version.Fdl::createdAt).orElse(lake.snapshotTime());
    return new DatasetInfo(
        dataset.name(),
        version.id(),
        updatedAt,
        documentation.of(Documentation.Subject.DATASET, null),
        documentation.provenance,
        List.copyOf(tables),
        documentation.ofSchemas(tables));
  }

  private Documentation documentation(StoredDataset dataset, Lake lake, CallContext context) {
    Map<String, List<TabledocRow>> tabledoc =
        tabledoc(dataset, lake, TabledocSchema.TABLES, context);
    Version.Fdl fdl = dataset.version().fdl();
    Version.Asset early = fdl == null ? null : fdl.descriptions();
    return tabledoc.isEmpty() && early != null
        ? DatasetJson.read(
            Json.parse(dataset.text(early, context), "The dataset.json of " + dataset.name()))
        : TabledocSchema.read(tabledoc);
  }

  private Map<String, List<TabledocRow>> tabledoc(
      StoredDataset dataset, Lake lake, Set<String> names, CallContext context) {
    try {
      return TabledocRows.read(
          dataset,
          lake,
          names,
          datasets.store().orElseThrow(),
          workspaces,
          new EngineClock(context, LONGEST_READING));
    } catch (SQLException e) {
      throw unreadable("descriptions", dataset, e);
    }
  }

  private ViewColumns viewColumns(
      StoredDataset dataset, StoredDataset.Metadata metadata, CallContext context) {
    try {
      EngineClock clock = new EngineClock(context, LONGEST_READING);
      return new ViewColumns(
          dataset, metadata, Resolver.ignoringLock(datasets, parser, clock), workspaces, clock);
    } catch (SQLException e) {
      throw unreadable("views", dataset, e);
    }
  }

  private static QueriaException unreadable(String part, Dataset dataset, SQLException cause) {
    return new QueriaException(
            ErrorCode.BAD_DATA,
            "The "
                + part
                + " of "
                + dataset.name()
                + " cannot be read. If that lasts, tell its publisher.",
            cause)
        .withNext(NextStep.Kind.REFRESH.step());
  }

  private static TableInfo relation(
      Documentation documentation,
      Lake.SchemaObject relation,
      @Nullable String comment,
      List<ColumnInfo> columns,
      @Nullable String problem) {
    Documentation.Subject subject =
        Documentation.Subject.of(relation.schema(), relation.name(), "");
    boolean hidden =
        relation.schema().startsWith("_")
            || documentation.hidden.contains(subject)
            || (documentation.isEmpty()
                && (subject.table().startsWith("raw_") || subject.table().startsWith("stg_")));
    return new TableInfo(
        relation.schema(),
        relation.name(),
        relation instanceof Lake.View,
        hidden,
        documentation.of(subject, comment),
        relation instanceof LakeTable table ? table.exactRows() : null,
        documentation.periods.getOrDefault(
            subject, documentation.periods.get(Documentation.Subject.DATASET)),
        columns,
        problem);
  }

  private static ColumnInfo column(
      Documentation documentation,
      Lake.SchemaObject relation,
      String name,
      String type,
      @Nullable String comment) {
    Documentation.Subject subject =
        Documentation.Subject.of(relation.schema(), relation.name(), name);
    return new ColumnInfo(
        name, type, documentation.of(subject, comment), documentation.keys.get(subject));
  }
}
