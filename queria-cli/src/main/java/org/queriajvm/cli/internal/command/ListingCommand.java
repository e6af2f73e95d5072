package org.queriajvm.cli.internal.command;

import org.queriajvm.ResultTable;

/** A command whose answer is a table that fits in memory. */
abstract class ListingCommand implements Subcommand {
  final OutputOptions output = new OutputOptions();
  final Session session;

  ListingCommand(Session session) {
    this.session = session;
  }

  abstract ResultTable table();

  @Override
  public final void run() {
    output.open(session).listing(table());
  }
}
