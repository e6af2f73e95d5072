package org.queriajvm.cli.internal.command;

/** Flags or arguments that do not go together. Ends the command with status 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageException(String message) {
    super(message);
  }
}
