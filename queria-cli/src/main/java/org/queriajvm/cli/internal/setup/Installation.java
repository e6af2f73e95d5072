package org.queriajvm.cli.internal.setup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.queriajvm.spi.Environment;

/**
 * Where this program is installed, and so how it can be started again.
 *
 * @param code the jar or folder that holds the command line's classes
 * @param singleJar tells whether that is the jar for {@code java -jar}
 */
public record Installation(Path code, boolean singleJar, Path javaHome, boolean windows) {
  private static final String MAIN = "org.queriajvm.cli.internal.Main";

  /** What a server needs of the launcher's options: above all, a stdout free of JVM messages. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xlog:disable",
          "-XX:+DisplayVMOutputToStderr",
          "-XX:-UsePerfData",
          "--enable-native-access=ALL-UNNAMED");

  public static Installation ofThisProcess() {
    String code = Installation.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return new Installation(
        Path.of(URI.create(code)),
        System.getProperty("queria.entry") != null,
        Path.of(System.getProperty("java.home")),
        File.separatorChar == '\\');
  }

  /** Returns the command that runs this installation with these arguments. */
  public ServerCommand command(
      List<String> arguments, Map<String, String> settings, Environment environment) {
    Path folder = requireNonNull(code.getParent());
    Path launcher = folder.resolveSibling("bin").resolve("queria");
    boolean ownRuntime = Files.isDirectory(folder.resolveSibling("runtime"));
    Path java = ownRuntime ? javaHome : lastingJavaHome(environment);
    List<String> words = new ArrayList<>();
    Map<String, String> variables = new TreeMap<>(settings);
    if (singleJar) {
      words.addAll(List.of(javaIn(java), "-jar", code.toString()));
    } else if (windows || !Files.exists(launcher)) {
      // Many clients cannot start a .cmd file, and killing one would not end its Java.
      words.add(javaIn(java));
      words.addAll(JVM_OPTIONS);
      words.addAll(List.of("-cp", Files.exists(launcher) ? jarsIn(folder) : classPath(), MAIN));
    } else {
      Optional<Path> checkout = checkoutLauncher(folder);
      words.add(checkout.orElse(launcher).toString());
      if (!ownRuntime) {
        variables.put("JAVA_HOME", java.toString());
      }
      // A checkout builds itself again after a change.
      checkout
          .flatMap(unused -> mavenFolder(environment))
          .ifPresent(
              maven ->
                  variables.put(
                      "PATH",
                      Stream.of(maven, "/usr/bin", "/bin").distinct().collect(joining(":"))));
    }
    words.addAll(arguments);
    return new ServerCommand(words, variables);
  }

  /** {@code JAVA_HOME} is often a link, which outlasts an upgrade of the Java behind it. */
  private Path lastingJavaHome(Environment environment) {
    return environment
        .find("JAVA_HOME")
        .map(File::new)
        .filter(File::isAbsolute)
        .filter(named -> isSame(named, javaHome))
        .map(File::toPath)
        .orElse(javaHome);
  }

  private static boolean isSame(File one, Path other) {
    try {
      return one.exists() && Files.isSameFile(one.toPath(), other);
    } catch (IOException e) {
      return false;
    }
  }

  private String javaIn(Path home) {
    return home.resolve("bin").resolve(windows ? "java.exe" : "java").toString();
  }

  private String jarsIn(Path lib) {
    String all = File.separator + "*";
    return lib + all + (windows ? ";" : ":") + lib.resolve("third-party") + all;
  }

  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(joining(File.pathSeparator));
  }

  private static Optional<Path> checkoutLauncher(Path lib) {
    return Optional.of(lib.resolve("../../../../queria").normalize())
        .filter(file -> lib.endsWith("queria-cli/target/queria/lib") && Files.isRegularFile(file));
  }

  private static Optional<String> mavenFolder(Environment environment) {
    return Stream.of(environment.find("PATH").orElse("").split(File.pathSeparator, -1))
        .filter(folder -> new File(folder).isAbsolute() && new File(folder, "mvn").canExecute())
        .findFirst();
  }
}
