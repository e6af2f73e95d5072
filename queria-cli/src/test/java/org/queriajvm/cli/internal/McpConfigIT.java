package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.spi.text.Shell;

/** Starts what {@code mcp config} prints, as a client would: elsewhere, with no environment. */
class McpConfigIT extends Packaged {
  /** Stands in for Claude Code, so that a real shell takes the printed words apart. */
  static final String CLAUDE =
      """
      claude() {
        variables=(QUERIA_FAST_START=off)
        while [ "$1" != -- ]; do if [ "$1" = --env ]; then variables+=("$2"); fi; shift; done
        shift; cd /; env -i "${variables[@]}" "$@" <"$HOME/requests"
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"../copy/bin/queria", "\"$JAVA\" -jar \"$TARGET/queria.jar\""})
  void thePrintedCommandServesTheSameFiles(String queria) throws Exception {
    Files.writeString(
        home.resolve("requests"),
        """
        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"export_result",\
        "arguments":{"sql":"SELECT sum(n) AS total FROM mine.shops","file_name":"out.csv"}}}
        """);

    shell(
            CLAUDE
                + """
                cp -R "$TARGET/queria" ../copy
                odd='店の "$HOME" `id` '\\'; mkdir "$odd"; printf 'n\\n20\\n22\\n' >"$odd/shops.csv"
                printed=$(QUERIA_FAST_START=off %s mcp config claude-code --attach "mine=$odd" --export-dir out)
                eval "$printed"
                """
                    .formatted(queria))
        .ok();

    assertThat(workingFolder.resolve("out/out.csv")).content().contains("total", "42");
  }

  @Test
  void aCheckoutGivesItsOwnLauncherAndWhatThatNeedsToBuild() throws Exception {
    assertThat(shell("QUERIA_FAST_START=off \"$QUERIA\" mcp config claude-code").ok())
        .contains("JAVA_HOME=", "PATH=")
        .contains(Shell.POSIX.quote(CHECKOUT.toRealPath().resolve("queria") + "") + " mcp");
  }
}
