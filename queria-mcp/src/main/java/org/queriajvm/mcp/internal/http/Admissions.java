package org.queriajvm.mcp.internal.http;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts the requests that have no answer yet, and gives each client's heavy ones their turns, so
 * that no client takes the whole server. Safe across threads.
 */
final class Admissions {
  static final int MOST_REQUESTS = 512;

  private static final int MOST_OF_ONE_CLIENT = 128;

  /** Bounds the parts of exports that a slow reader keeps in memory. */
  private static final int READS_AT_ONCE = 2;

  /** Each kind of work has its own line, so a client's slow statements hold up nothing else. */
  enum Work {
    STATEMENT,
    OTHER_TOOL,
    RESOURCE,
    QUICK
  }

  /** One admitted request. Close it once its answer is written. */
  final class Ticket implements AutoCloseable {
    private final String client;
    private final Work work;
    private final CompletableFuture<@Nullable Void> turn = new CompletableFuture<>();

    private Ticket(String client, Work work) {
      this.client = client;
      this.work = work;
    }

    CompletableFuture<?> turn() {
      return turn;
    }

    @Override
    public void close() {
      leave(this);
    }
  }

  private final Map<String, List<Ticket>> byClient = new HashMap<>();
  private final int callsAtOnce;
  private int admitted;
  private boolean stopping;

  /** One client gets half of the {@code mostStatements} that the engine runs at once. */
  Admissions(int mostStatements) {
    callsAtOnce = mostStatements / 2;
  }

  synchronized Ticket admit(String client, Work work) throws HttpRefusal {
    requireOpen();
    if (byClient.getOrDefault(client, List.of()).size() >= MOST_OF_ONE_CLIENT) {
      throw new HttpRefusal(
          429,
          "This client has "
              + MOST_OF_ONE_CLIENT
              + " calls under way. Wait for some, or cancel them.");
    }
    if (admitted >= MOST_REQUESTS) {
      throw new HttpRefusal(
          429, "The server has " + MOST_REQUESTS + " calls under way. Try again shortly.");
    }
    Ticket ticket = new Ticket(client, work);
    List<Ticket> tickets = byClient.computeIfAbsent(client, unused -> new ArrayList<>());
    tickets.add(ticket);
    admitted++;

    giveTurns(tickets, work);
    return ticket;
  }

  synchronized void requireOpen() throws HttpRefusal {
    if (stopping) {
      throw new HttpRefusal(503, "The server is shutting down. Send the request again later.");
    }
  }

  /** Admits no more, and waits until the rest are answered, but no longer than {@code patience}. */
  synchronized void drain(Duration patience) throws InterruptedException {
    stopping = true;
    long end = System.nanoTime() + patience.toNanos();
    while (admitted > 0 && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }

  private synchronized void leave(Ticket ticket) {
    List<Ticket> tickets = requireNonNull(byClient.get(ticket.client));
    tickets.remove(ticket);
    if (tickets.isEmpty()) {
      byClient.remove(ticket.client);
    }
    admitted--;
    giveTurns(tickets, ticket.work);
    notifyAll();
  }

  private void giveTurns(List<Ticket> tickets, Work work) {
    int turns =
        switch (work) {
          case STATEMENT, OTHER_TOOL -> callsAtOnce;
          case RESOURCE -> READS_AT_ONCE;
          case QUICK -> MOST_OF_ONE_CLIENT;
        };
    tickets.stream()
        .filter(ticket -> ticket.work == work)
        .limit(turns)
        .forEach(ticket -> ticket.turn.complete(null));
  }
}
