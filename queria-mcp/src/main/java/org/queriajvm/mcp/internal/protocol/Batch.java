package org.queriajvm.mcp.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Gathers the responses to a JSON-RPC batch, which revision 2025-03-26 allows, into one array. */
final class Batch implements Consumer<Optional<String>> {
  private final Outbox outbox;
  private final List<String> responses = new ArrayList<>();
  private int awaited;

  Batch(int size, Outbox outbox) {
    this.awaited = size;
    this.outbox = outbox;
  }

  @Override
  public synchronized void accept(Optional<String> response) {
    response.ifPresent(responses::add);
    awaited--;
    if (awaited == 0 && !responses.isEmpty()) {
      outbox.send("[" + String.join(",", responses) + "]");
    }
  }
}
