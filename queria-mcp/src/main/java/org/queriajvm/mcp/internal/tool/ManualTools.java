package org.queriajvm.mcp.internal.tool;

import java.util.List;
import java.util.Map;
import org.queriajvm.usecase.docs.DocPage;
import org.queriajvm.usecase.docs.Manual;

/** The two tools that read the manual. */
final class ManualTools {
  private static final Parameter<String> LANGUAGE =
      Parameter.text("language", "en (the default) or ja.");

  private final Manual manual;
  private final PagedListings listings;
  private final int maxBytes;

  ManualTools(Manual manual, PagedListings listings, int maxBytes) {
    this.listings = listings;
    this.manual = manual;
    this.maxBytes = maxBytes;
  }

  List<Tool> all() {
    return List.of(listDocs(), showDoc());
  }

  private Tool listDocs() {
    return new Tool(
        "list_docs",
        "List manual pages",
        "List the pages of this client's manual: SQL recipes, limits, offline use, the command line.",
        List.of(LANGUAGE, PagedListings.CURSOR),
        OutputSchemas.table(),
        Effect.READS_MANUAL,
        listings.action(
            "list_docs",
            List.of(LANGUAGE),
            arguments -> Integer.MAX_VALUE,
            "Or see every page with: queria docs list",
            (store, arguments) -> manual.list(LANGUAGE.find(arguments).orElse(null))));
  }

  private Tool showDoc() {
    Parameter<String> name =
        Parameter.text("name", "A name from list_docs, such as recipes or reference/cli.")
            .asRequired();
    return new Tool(
        "show_doc",
        "Read a manual page",
        "Read one page of the manual as Markdown.",
        List.of(name, LANGUAGE),
        OutputSchemas.page(),
        Effect.READS_MANUAL,
        (arguments, call) ->
            payload(manual.show(name.from(arguments), LANGUAGE.find(arguments).orElse(null))));
  }

  private Map<String, Object> payload(DocPage page) {
    String path = (page.language().equals("en") ? "" : page.language() + "/") + page.name();
    return page.payload(
        maxBytes,
        "The resource queria://manual/%s has all of it. The user can also run: queria docs show %s --lang %s"
            .formatted(path, page.name(), page.language()));
  }
}
