package org.queriajvm.cli.internal.terminal;

import java.io.IOException;

/** What the standard streams are connected to. */
public interface Devices {
  boolean inputIsTerminal();

  boolean outputIsTerminal();

  boolean errorIsTerminal();

  /** Tells a reader that has gone, as {@code head} does, from a failure such as a full disk. */
  boolean isClosedPipe(IOException outputFailure);

  /** Returns the terminal's width. */
  int columns();
}
