package org.queriajvm.duckdb.internal.engine.process;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;

/** The command line and the environment of an engine process. */
final class EngineCommand {
  /** Set by a single jar to its own entry point, which sets up the loading of DuckDB's library. */
  private static final String JAR_ENTRY = "queria.entry";

  /** Tells that entry point which class to run. */
  private static final String JAR_MAIN = "queria.main";

  private static final List<String> JVM_OPTIONS =
      List.of(
          // Standard output carries the replies.
          "-Xlog:disable",
          "-XX:+DisplayVMOutputToStderr",
          // A crash is the parent's to report, and leaves no file.
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-CreateCoredumpOnCrash",
          "-XX:-UsePerfData",
          // The work is DuckDB's: Java only passes rows on.
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-Xms16m",
          "-Xmx512m",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "--enable-native-access=ALL-UNNAMED");

  /** What Java and DuckDB need to start. The token and a proxy's login stay behind. */
  private static final Pattern INHERITED =
      Pattern.compile(
          "(?i)PATH|HOME|LANG|LC_\\w+|TZ|TMP|TEMP|TMPDIR|XDG_CACHE_HOME|QUERIA_RUNTIME_DIR"
              + "|(DY)?LD_LIBRARY_PATH|SystemRoot|SystemDrive|windir|USERPROFILE");

  private EngineCommand() {}

  static ProcessBuilder of(Path temp) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    if (temp.toFile().mkdir()) {
      // The driver may unpack 70 MB there, which a killed process would never remove.
      command.add("-Djava.io.tmpdir=" + temp);
    }
    List<String> given = ManagementFactory.getRuntimeMXBean().getInputArguments();
    // The default comes from the environment. On Windows it is all of PATH, whose quotes and length
    // a command line cannot take.
    given.stream()
        .filter(option -> option.startsWith("-Djava.library.path="))
        .forEach(command::add);
    Optional<String> archive =
        given.stream()
            .filter(option -> option.startsWith("-XX:SharedArchiveFile="))
            .findFirst()
            .filter(
                option -> EngineMain.class.getClassLoader() == ClassLoader.getSystemClassLoader());
    archive.ifPresent(command::add);
    String entry = System.getProperty(JAR_ENTRY);
    if (entry != null) {
      command.add("-D" + JAR_MAIN + "=" + EngineMain.class.getName());
    }
    // A class archive fits only the class path that it was made with.
    boolean sameClassPath = entry != null || archive.isPresent();
    command.add("-cp");
    command.add(sameClassPath ? System.getProperty("java.class.path") : ownClassPath());
    command.add(requireNonNullElse(entry, EngineMain.class.getName()));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().keySet().removeIf(INHERITED.asMatchPredicate().negate());
    return builder;
  }

  /** A program that embeds the library may have loaded it from anywhere. */
  private static String ownClassPath() {
    return Stream.of(EngineMain.class, QueriaException.class, DuckDBDriver.class)
        .map(EngineCommand::locationOf)
        .distinct()
        .collect(joining(File.pathSeparator));
  }

  private static String locationOf(Class<?> type) {
    try {
      return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI()).getPath();
    } catch (URISyntaxException | RuntimeException e) {
      throw new QueriaException(
          ErrorCode.UNSUPPORTED,
          "The engine's process needs "
              + type.getName()
              + " in a plain jar or folder. Unpack the nested jars, or run the engine in this process.",
          e);
    }
  }
}
