package org.queriajvm.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.queriajvm.spi.Environment;

/**
 * The devices of this process. {@code System.console()} will not do: it speaks for input and output
 * together, and not for stderr.
 */
public final class ProcessDevices implements Devices {
  private static final boolean UNIX = File.separatorChar == '/';
  private static final boolean WINDOWS_CONSOLE = !UNIX && WindowsConsole.isReachable();
  private static final int TYPE_MASK = 0xf000;
  private static final int PIPE = 0x1000;
  private static final int CHARACTER_DEVICE = 0x2000;
  private static final int SOCKET = 0xc000;
  private static final int DEFAULT_COLUMNS = 120;
  private static final int DEFAULT_LINES = 40;

  private final Environment environment;

  public ProcessDevices(Environment environment) {
    this.environment = environment;
    if (WINDOWS_CONSOLE) {
      WindowsConsole.showUtf8();
    }
  }

  @Override
  public boolean inputIsTerminal() {
    return isTerminal(0);
  }

  @Override
  public boolean outputIsTerminal() {
    return isTerminal(1);
  }

  @Override
  public boolean errorIsTerminal() {
    return isTerminal(2);
  }

  @Override
  public boolean isClosedPipe(IOException outputFailure) {
    if (UNIX) {
      return type(1) == PIPE || type(1) == SOCKET;
    }
    String message = String.valueOf(outputFailure.getMessage());
    return message.contains("pipe") || message.contains("パイプ");
  }

  @Override
  public int columns() {
    return size("COLUMNS", 1, DEFAULT_COLUMNS);
  }

  @Override
  public int lines() {
    return size("LINES", 0, DEFAULT_LINES);
  }

  private int size(String variable, int field, int otherwise) {
    String[] fields =
        environment.find(variable).orElseGet(ProcessDevices::terminalSize).strip().split(" ", -1);
    String size = fields[Math.min(field, fields.length - 1)];
    return size.matches("[1-9]\\d{0,3}") ? Integer.parseInt(size) : otherwise;
  }

  @Override
  public Optional<ProcessBuilder> pager() {
    Map<String, String> variables = environment.variables();
    List<String> command =
        List.of(
            variables
                .getOrDefault("QUERIA_PAGER", variables.getOrDefault("PAGER", "less"))
                .strip()
                .split("\\s+"));
    boolean installed =
        Stream.of(environment.find("PATH").orElse("").split(File.pathSeparator))
            .map(folder -> Path.of(folder).resolve(command.get(0)))
            .anyMatch(program -> Files.isRegularFile(program) && Files.isExecutable(program));
    if (!installed || !inputIsTerminal() || "dumb".equals(variables.get("TERM"))) {
      return Optional.empty();
    }
    ProcessBuilder pager =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    // Leave what was seen on the screen, and scroll sideways where a forced table is too wide.
    pager.environment().putIfAbsent("LESS", "FSX");
    pager.environment().put("LESSCHARSET", "utf-8");
    return Optional.of(pager);
  }

  private static String terminalSize() {
    if (WINDOWS_CONSOLE) {
      return WindowsConsole.size().orElse("");
    }
    ProcessBuilder stty =
        new ProcessBuilder("stty", "size")
            .redirectInput(new File("/dev/tty"))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    try (InputStream rowsAndColumns = stty.start().getInputStream()) {
      return new String(rowsAndColumns.readAllBytes(), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  private static boolean isTerminal(int descriptor) {
    if (WINDOWS_CONSOLE) {
      return WindowsConsole.isAt(descriptor);
    }
    try {
      return type(descriptor) == CHARACTER_DEVICE
          && !Files.isSameFile(device(descriptor), Path.of("/dev/null"));
    } catch (IOException e) {
      return false;
    }
  }

  private static int type(int descriptor) {
    try {
      return (Integer) Files.getAttribute(device(descriptor), "unix:mode") & TYPE_MASK;
    } catch (IOException | UnsupportedOperationException e) {
      return 0;
    }
  }

  private static Path device(int descriptor) {
    return Path.of("/dev/fd/" + descriptor);
  }
}
