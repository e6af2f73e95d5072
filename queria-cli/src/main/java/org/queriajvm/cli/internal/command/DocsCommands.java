package org.queriajvm.cli.internal.command;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ResultTable;
import org.queriajvm.internal.docs.DocPage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that read the manual. */
final class DocsCommands {
  private static final String LANGUAGE = "en (the default) or ja.";

  private DocsCommands() {}

  @Command(description = "List the pages.")
  static final class ListPages extends ListingCommand {
    @Option(names = "--lang", paramLabel = "LANGUAGE", description = LANGUAGE)
    @Nullable String language;

    ListPages(Session session) {
      super(session);
    }

    @Override
    ResultTable table() {
      return session.manual().list(language);
    }
  }

  @Command(description = "Print a page as Markdown.")
  static final class Show implements Runnable {
    @Parameters(paramLabel = "NAME", description = "Such as getting-started or reference/cli.")
    String name = "";

    @Option(names = "--lang", paramLabel = "LANGUAGE", description = LANGUAGE)
    @Nullable String language;

    private final Session session;

    Show(Session session) {
      this.session = session;
    }

    @Override
    public void run() {
      DocPage page = session.manual().show(name, language);
      session.terminal().print(page.markdown());
      boolean english = language == null || language.toLowerCase(Locale.ROOT).startsWith("en");
      if (!english && page.language().equals("en")) {
        session.terminal().tell("note: This page is not translated, so it is in English.");
      }
    }
  }
}
