package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.queriajvm.cli.internal.command.Commands;
import picocli.CommandLine.Model.CommandSpec;

class ReferencePageTest extends InProcess {
  @Test
  void everyCommandHasASectionThatNamesItsFlags() throws IOException {
    String page = Files.readString(CHECKOUT.resolve("docs/reference/cli.md"));
    CommandSpec top = Commands.tree(invocation(), Commands.NAMES).getCommandSpec();
    String shared = section(page, "## Global flags") + section(page, "## Output");
    List<CommandSpec> commands = runnable(top).toList();
    assertThat(commands).hasSizeGreaterThan(Commands.NAMES.size());
    for (CommandSpec command : commands) {
      String name = command.qualifiedName();
      // "mcp config" takes the flags of "mcp".
      String text =
          section(page, "### `" + name)
              + section(page, "### `" + name.replace(" config", ""))
              + shared;
      for (String flag : command.optionsMap().keySet()) {
        assertThat(text)
            .as("%s %s", command.qualifiedName(), flag)
            .containsPattern("`" + flag + "[` ]");
      }
    }
  }

  private static Stream<CommandSpec> runnable(CommandSpec command) {
    return Stream.concat(
        Stream.of(command).filter(own -> own.parent() != null && own.userObject() != null),
        command.subcommands().values().stream().flatMap(sub -> runnable(sub.getCommandSpec())));
  }

  private static String section(String page, String heading) {
    assertThat(page).contains("\n" + heading);
    int start = page.indexOf("\n" + heading);
    return page.substring(start, page.indexOf("\n#", start + 1));
  }
}
