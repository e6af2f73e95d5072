package org.queriajvm.cli.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ResultTable;
import org.queriajvm.internal.port.DatasetCache;
import org.queriajvm.internal.text.ByteSize;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that manage what is kept on this machine. */
final class CacheCommands {
  private CacheCommands() {}

  @Command(description = "Keep whole datasets, and those they depend on, for offline use.")
  static final class Pull extends ListingCommand {
    @Parameters(arity = "1..*", paramLabel = "DATASET", description = "A name, or handle/name.")
    List<String> datasets = new ArrayList<>();

    @Option(
        names = "--to",
        paramLabel = "DIR",
        description = "Write them as a store in this folder.")
    @Nullable Path folder;

    Pull(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      DatasetCache cache = session.backend().cache();
      return folder == null
          ? cache.pull(datasets, session.work())
          : cache.pullTo(datasets, folder, session.work());
    }
  }

  @Command(description = "Show what is cached, where, and its size.")
  static final class Status extends ListingCommand {
    Status(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      return session.backend().cache().status();
    }
  }

  @Command(description = "Empty the cache. Pulled datasets stay.")
  static final class Clear implements Runnable {
    @Option(names = "--all", description = "Remove pulled datasets too.")
    boolean all;

    private final Session session;

    Clear(Session session) {
      this.session = session;
    }

    @Override
    public void run() {
      DatasetCache cache = session.backend().cache();
      session
          .terminal()
          .print("Freed " + ByteSize.format(all ? cache.clearAll() : cache.clear()) + ".");
    }
  }
}
