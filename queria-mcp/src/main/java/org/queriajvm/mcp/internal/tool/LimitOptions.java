package org.queriajvm.mcp.internal.tool;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Limits;
import org.queriajvm.spi.Option;
import org.queriajvm.spi.text.ByteSize;

/** The options that set the limits on an agent's calls. */
public final class LimitOptions {
  /** As good as no limit, and still fits a count of nanoseconds. */
  private static final double MOST_SECONDS = (double) Duration.ofDays(365).toSeconds();

  private @Nullable String maxBytes;
  private @Nullable String timeout;
  private @Nullable String maxDownload;
  private @Nullable String maxMemory;
  private @Nullable String exportFolder;

  public List<Option> options() {
    return List.of(
        Option.value(
            "--max-bytes",
            "N",
            "The most bytes of JSON in a tool result, from 1000 to 1000000. Default: 50000 for a listing, else 1000000.",
            given -> maxBytes = given),
        Option.value(
            "--timeout",
            "SECONDS",
            "The most time that a statement may take, downloads included. Default: 120.",
            given -> timeout = given),
        Option.value(
            "--max-download",
            "SIZE",
            "The most that a statement may download, such as 500MB. Default: 2GB.",
            given -> maxDownload = given),
        Option.value(
            "--max-memory",
            "SIZE",
            "The most memory that statements may hold, such as 2GB. Default: half of the machine's or the container's.",
            given -> maxMemory = given),
        Option.value(
            "--export-dir",
            "DIR",
            "The one folder into which an agent may export. Default: $XDG_DATA_HOME/queria/exports.",
            given -> exportFolder = given));
  }

  /** Checks the values, and returns those that were given as arguments. */
  public List<String> arguments(Environment environment) {
    limits();
    List<String> arguments = new ArrayList<>();
    BiConsumer<String, @Nullable String> add =
        (name, value) -> arguments.addAll(value == null ? List.of() : List.of(name, value));
    add.accept("--max-bytes", maxBytes);
    add.accept("--timeout", timeout);
    add.accept("--max-download", maxDownload);
    add.accept("--max-memory", maxMemory);
    add.accept(
        "--export-dir",
        exportFolder == null ? null : exportFolder(environment).toAbsolutePath().toString());
    return arguments;
  }

  public int listingBytes() {
    return maxBytes == null ? Limits.DEFAULT_LISTING_BYTES : limits().maxResultBytes();
  }

  public Path exportFolder(Environment environment) {
    if (exportFolder == null) {
      return environment.dataFolder().resolve("exports");
    }
    if (exportFolder.isBlank()) {
      throw new QueriaException(
          ErrorCode.INVALID_ARGUMENT, "--export-dir is empty. Give a folder, or leave it out.");
    }
    // No shell expands a tilde in an MCP client's settings.
    return exportFolder.startsWith("~/")
        ? environment.home().resolve(exportFolder.substring(2))
        : Path.of(exportFolder);
  }

  public OptionalLong maxMemoryBytes() {
    return maxMemory == null ? OptionalLong.empty() : OptionalLong.of(ByteSize.parse(maxMemory));
  }

  /** Checks the values. A refusal names the option at fault. */
  public Limits limits() {
    int bytes = Limits.DEFAULT.maxResultBytes();
    Duration time = Limits.DEFAULT.engineTime();
    long download = Limits.DEFAULT.maxDownloadBytes();
    return new Limits(
        read("--max-bytes", maxBytes, n -> new Limits(Integer.parseInt(n), time, download))
            .maxResultBytes(),
        read("--timeout", timeout, n -> new Limits(bytes, seconds(n), download)).engineTime(),
        read("--max-download", maxDownload, n -> new Limits(bytes, time, ByteSize.parse(n)))
            .maxDownloadBytes());
  }

  private static Duration seconds(String typed) {
    return Duration.ofMillis(Math.round(Math.min(Double.parseDouble(typed), MOST_SECONDS) * 1000));
  }

  private static Limits read(String name, @Nullable String typed, Function<String, Limits> check) {
    try {
      return typed == null ? Limits.DEFAULT : check.apply(typed);
    } catch (NumberFormatException | QueriaException e) {
      String problem = e instanceof QueriaException ? e.getMessage() : "Give a plain number.";
      throw new QueriaException(
          ErrorCode.INVALID_ARGUMENT, name + " cannot be '" + typed + "'. " + problem, e);
    }
  }
}
