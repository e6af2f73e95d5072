package org.queriajvm.cli.internal.setup;

import java.util.List;
import java.util.Optional;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Option;

/**
 * The settings of the {@code .mcpb} bundle. Its manifest cannot leave out a flag whose setting is
 * empty, and a token must not be on a command line, so the host passes each as a variable.
 */
public record BundleSettings(Environment environment) {
  /** Gives each setting to the option that it stands for. */
  public void applyTo(List<Option> options) {
    find("STORE")
        .map(String::strip)
        .ifPresent(
            store -> {
              boolean demo = store.equalsIgnoreCase("demo");
              set(options, demo ? "--demo" : "--storage-url", demo ? "true" : store);
            });
    find("ATTACH").ifPresent(folder -> set(options, "--attach", folder));
    find("EXPORT_DIR").ifPresent(folder -> set(options, "--export-dir", folder));
    find("TOKEN").ifPresent(token -> set(options, "--token", token.strip()));
  }

  /** A host leaves the placeholder in place of a setting that has no value. */
  private Optional<String> find(String name) {
    return environment
        .find("QUERIA_BUNDLE_" + name)
        .filter(value -> !value.matches("\\$\\{user_config\\.\\w+}"));
  }

  private static void set(List<Option> options, String name, String value) {
    options.stream()
        .filter(option -> option.name().equals(name))
        .forEach(option -> option.take().accept(value));
  }
}
