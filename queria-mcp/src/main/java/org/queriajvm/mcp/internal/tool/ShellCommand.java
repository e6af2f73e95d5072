package org.queriajvm.mcp.internal.tool;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.queriajvm.spi.text.Shell;

/**
 * Spells a command that reads this server's store, for the user to paste into a shell.
 *
 * @param storeArguments choose the store, and never hold the token
 * @param powerShell quotes for Windows' shell rather than a POSIX one
 */
public record ShellCommand(List<String> storeArguments, boolean powerShell) {
  public static ShellCommand onThisSystem(List<String> storeArguments) {
    return new ShellCommand(storeArguments, Shell.ofThisSystem() == Shell.POWERSHELL);
  }

  /** Returns {@code queria}, the subcommand and the store's arguments. */
  String of(String subcommand) {
    return "queria "
        + subcommand
        + storeArguments.stream().map(word -> " " + quote(word)).collect(joining());
  }

  String quote(String word) {
    return (powerShell ? Shell.POWERSHELL : Shell.POSIX).quote(word);
  }
}
