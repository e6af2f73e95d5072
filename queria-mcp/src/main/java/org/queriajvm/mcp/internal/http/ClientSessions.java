package org.queriajvm.mcp.internal.http;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The open sessions. Many clients never end theirs and many cannot reopen one, so a session is kept
 * until its place is needed. Safe across threads.
 */
final class ClientSessions {
  private static final int MOST = 10_000;
  private static final Duration SAFE_FOR = Duration.ofMinutes(10);

  private final int most;
  private final Duration safeFor;
  private final Map<String, ClientSession> byId = new HashMap<>();

  ClientSessions() {
    this(MOST, SAFE_FOR);
  }

  ClientSessions(int most, Duration safeFor) {
    this.most = most;
    this.safeFor = safeFor;
  }

  synchronized void add(ClientSession session) throws HttpRefusal {
    if (byId.size() >= most) {
      ClientSession idlest =
          Collections.max(byId.values(), Comparator.comparing(ClientSession::idleTime));
      if (idlest.idleTime().compareTo(safeFor) <= 0) {
        throw new HttpRefusal(
            429,
            "The server has " + most + " sessions in use. End those that are done with DELETE.");
      }
      end(idlest);
    }
    byId.put(session.id(), session);
  }

  /** {@code id} is the value of the request's header, if it has one. */
  synchronized ClientSession find(@Nullable String id) throws HttpRefusal {
    if (id == null) {
      throw new HttpRefusal(
          400,
          "The request has no Mcp-Session-Id. Send initialize first, or use revision 2026-07-28, which needs none.");
    }
    ClientSession session = byId.get(id);
    if (session == null) {
      throw new HttpRefusal(404, "The session has ended. Send initialize to open another.");
    }
    return session;
  }

  synchronized void end(ClientSession session) {
    byId.remove(session.id());
    session.cancel(id -> true);
  }
}
