package org.queriajvm.cli.internal.command;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.queriajvm.Queria;
import org.queriajvm.ResultTable;
import org.queriajvm.SearchRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that list, search and describe. */
final class CatalogCommands {
  private CatalogCommands() {}

  @Command(description = "List the datasets.")
  static final class ListDatasets extends ListingCommand {
    ListDatasets(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      return session.queria().listDatasets();
    }
  }

  @Command(description = "Find datasets, tables and columns, in Japanese or English.")
  static final class Search extends ListingCommand {
    @Parameters(paramLabel = "KEYWORD", description = "Words in any order. Optional with a filter.")
    List<String> keywords = new ArrayList<>();

    @Option(
        names = "--type",
        paramLabel = "TYPE",
        description = "Only dataset, table or column rows.")
    SearchRequest.@Nullable EntryType type;

    @Option(names = "--limit", paramLabel = "N", description = "The most rows. Default: 50.")
    int limit = 50;

    @Option(
        names = {"--column", "--col"},
        paramLabel = "TERM",
        description = "Only tables with a column that matches. Repeatable.")
    List<String> columns = new ArrayList<>();

    @Option(
        names = "--key",
        paramLabel = "KEY",
        description = "Only tables with this join key, such as city. Repeatable.")
    List<String> keys = new ArrayList<>();

    @Option(names = "--geo", description = "Only tables with a GEOMETRY column.")
    boolean geo;

    Search(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      return session
          .queria()
          .search(
              SearchRequest.builder()
                  .keyword(String.join(" ", keywords))
                  .entryType(type)
                  .limit(limit)
                  .columns(columns)
                  .keys(keys)
                  .geo(geo)
                  .build());
    }
  }

  @Command(description = "Show a dataset's title, licence, source and version.")
  static final class Info extends ListingCommand {
    @Parameters(paramLabel = "DATASET", description = "A name, or handle/name.")
    String dataset = "";

    @Option(names = "--readme", description = "Add the dataset's README.")
    boolean readme;

    Info(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      Queria queria = session.queria();
      return readme ? queria.datasetInfoWithReadme(dataset) : queria.datasetInfo(dataset);
    }
  }

  @Command(description = "List a dataset's tables and views.")
  static final class Schema extends ListingCommand {
    @Parameters(paramLabel = "DATASET", description = "A name, or handle/name.")
    String dataset = "";

    Schema(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      return session.queria().schema(dataset);
    }
  }

  @Command(description = "List the columns of a dataset or of one table.")
  static final class Columns extends ListingCommand {
    @Parameters(index = "0", paramLabel = "DATASET", description = "A name, or handle/name.")
    String dataset = "";

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "TABLE",
        description = "table or schema.table.")
    @Nullable String table;

    Columns(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      Queria queria = session.queria();
      return table == null ? queria.columns(dataset) : queria.columns(dataset, table);
    }
  }
}
