package org.queriajvm.cli.internal.setup;

import java.util.List;
import java.util.Map;

/**
 * How a client starts the server, whatever its own folder and environment are.
 *
 * @param words the program's absolute path, and then its arguments
 */
public record ServerCommand(List<String> words, Map<String, String> variables) {
  String program() {
    return words.get(0);
  }

  List<String> arguments() {
    return words.subList(1, words.size());
  }
}
