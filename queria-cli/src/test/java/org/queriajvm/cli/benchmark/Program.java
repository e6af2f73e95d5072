package org.queriajvm.cli.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command line that must succeed. Its output goes to files, so that reading it costs nothing. */
record Program(List<String> command, Map<String, String> variables, Path folder) {
  private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

  /** Runs it, and fails unless its output holds {@code expected}: a wrong answer has no time. */
  double millis(String expected) throws Exception {
    double millis = Race.millisOf(() -> await(start()));
    require(expected);
    return millis;
  }

  private void require(String expected) throws IOException {
    String output = Files.readString(out()) + Files.readString(err());
    if (!output.contains(expected)) {
      throw new IllegalStateException(command + " did not answer " + expected + ":\n" + output);
    }
  }

  /**
   * Like {@link #millis}, but returns user and system time, as the shell's {@code times} has it.
   */
  double cpuMillis(String expected) throws Exception {
    timed().millis(expected);
    return reportedCpuMillis();
  }

  /** Takes the CPU time and the resident size from the same runs. */
  Cost medianCost(String expected, int runs) throws Exception {
    List<Double> times = new ArrayList<>();
    List<Double> peaks = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      Process shell = timed().start();
      long peak = -1;
      while (!shell.waitFor(20, TimeUnit.MILLISECONDS)) {
        peak = shell.children().mapToLong(Program::peakBytesSoFar).reduce(peak, Math::max);
      }
      await(shell);
      require(expected);
      times.add(reportedCpuMillis());
      peaks.add((double) peak);
    }
    return new Cost(Race.median(times), (long) Race.median(peaks));
  }

  private Program timed() {
    return new Program(
        Stream.concat(Stream.of("sh", "-c", "\"$@\" && times >&2", "sh"), command.stream())
            .toList(),
        variables,
        folder);
  }

  private double reportedCpuMillis() throws IOException {
    List<String> lines = Files.readAllLines(err());
    return TIME.matcher(lines.get(lines.size() - 1))
        .results()
        .mapToDouble(
            time ->
                60_000 * Double.parseDouble(time.group(1))
                    + 1000 * Double.parseDouble(time.group(2)))
        .sum();
  }

  /** Runs it, and returns its largest resident size, or -1 on a system without {@code /proc}. */
  long peakBytes() throws Exception {
    Process process = start();
    long peak = -1;
    while (!process.waitFor(2, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakBytesSoFar(process.toHandle()));
    }
    await(process);
    return peak;
  }

  static long peakBytesSoFar(ProcessHandle process) {
    return sizeOf(process, "VmHWM");
  }

  static long residentBytes(ProcessHandle process) {
    return sizeOf(process, "VmRSS");
  }

  private static long sizeOf(ProcessHandle process, String field) {
    try {
      Matcher size =
          Pattern.compile(field + ":\\s*(\\d+) kB")
              .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return size.find() ? Long.parseLong(size.group(1)) * 1024 : -1;
    } catch (IOException e) {
      return -1;
    }
  }

  ProcessBuilder builder() {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(err().toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }

  Program with(String variable, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(variable, value);
    return new Program(command, more, folder);
  }

  void await(Process process) throws IOException, InterruptedException {
    if (process.waitFor() != 0) {
      throw new IllegalStateException(command + " failed:\n" + Files.readString(err()));
    }
  }

  private Process start() throws IOException {
    return builder().redirectOutput(out().toFile()).start();
  }

  private Path out() {
    return folder.resolve("stdout");
  }

  private Path err() {
    return folder.resolve("stderr");
  }
}
