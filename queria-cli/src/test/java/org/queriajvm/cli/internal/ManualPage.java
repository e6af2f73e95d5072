package org.queriajvm.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The examples in a page of the manual, or in a README. */
record ManualPage(Path file) {
  private static final Pattern FENCE =
      Pattern.compile("(?ms)^( *)```(\\w*)([^\\n]*)\\n(.*?)^ *```");
  private static final Pattern FILE = Pattern.compile("file=(\\S+)");

  record Block(String language, Optional<String> fileName, String text) {
    /** Returns the commands that run on the demo; a backslash or an open quote continues one. */
    List<String> demoCommands() {
      List<String> commands = new ArrayList<>();
      String command = "";
      for (String line : language.equals("sh") ? text.lines().toList() : List.<String>of()) {
        if (command.isEmpty() && !line.matches("(\\./)?queria .*")) {
          continue;
        }
        command += line + "\n";
        String unquoted =
            command.replaceAll("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'| #[^\\n]*", "");
        if (!line.endsWith("\\") && !unquoted.contains("\"") && !unquoted.contains("'")) {
          if (command.contains("--demo")) {
            commands.add(command);
          }
          command = "";
        }
      }
      return commands;
    }
  }

  static List<ManualPage> all() throws IOException {
    try (Stream<Path> docs = Files.walk(Sandbox.CHECKOUT.resolve("docs"))) {
      return Stream.concat(
              docs, Stream.of("README.md", "README.ja.md").map(Sandbox.CHECKOUT::resolve))
          .filter(file -> file.toString().endsWith(".md") && Files.exists(file))
          .sorted()
          .map(ManualPage::new)
          .toList();
    }
  }

  List<Block> blocks() throws IOException {
    return FENCE
        .matcher(Files.readString(file))
        .results()
        .map(
            fence ->
                new Block(
                    fence.group(2),
                    FILE.matcher(fence.group(3)).results().map(name -> name.group(1)).findFirst(),
                    fence.group(4).replaceAll("(?m)^" + fence.group(1), "")))
        .toList();
  }

  @Override
  public String toString() {
    return Sandbox.CHECKOUT.relativize(file).toString();
  }
}
