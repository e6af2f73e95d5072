package org.queriajvm.mcp.internal.sdk;

import java.util.List;

/** The revision that one client's latest {@code initialize} agreed on. Safe across threads. */
public final class AgreedRevision {
  /** The revisions that open with {@code initialize}, newest first. */
  public static final List<String> ALL =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  private static final String FIRST_WITH_LINKS = "2025-06-18";

  private volatile String revision = ALL.get(0);

  void set(String revision) {
    this.revision = revision;
  }

  boolean hasResourceLinks() {
    return revision.compareTo(FIRST_WITH_LINKS) >= 0;
  }
}
