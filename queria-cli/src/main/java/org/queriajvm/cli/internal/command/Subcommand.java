package org.queriajvm.cli.internal.command;

import org.queriajvm.mcp.internal.Flags;

/** A command that runs once its flags have been heard. */
interface Subcommand extends Runnable {
  Flags flags();
}
