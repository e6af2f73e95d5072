package org.queriajvm.mcp.internal.tool;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.queriajvm.spi.Environment;

/**
 * Whether clients may be on other machines. Those can neither change this machine's settings nor
 * use its paths, and so are not told where its files are.
 *
 * @param folders what to keep out of messages, longest first
 */
public record Audience(boolean remote, List<String> folders) {
  public static final Audience LOCAL = new Audience(false, List.of());

  /** {@code storeArguments} may name a store or attached files by absolute path. */
  public static Audience remote(Environment machine, Path exports, List<String> storeArguments) {
    Stream<Path> named =
        storeArguments.stream()
            .map(argument -> new File(argument.replaceFirst("^[^=/\\\\]+=", "")))
            .filter(file -> file.isAbsolute() && file.getParent() != null)
            .map(file -> Path.of(file.getParent()));
    Stream<Path> own =
        Stream.of(machine.home(), machine.cacheFolder(), machine.configFolder(), exports);
    return new Audience(
        true,
        Stream.concat(named, own)
            .map(Path::toAbsolutePath)
            .filter(folder -> folder.getParent() != null)
            .map(Path::toString)
            .sorted(Comparator.comparing(String::length).reversed())
            .toList());
  }

  public String withoutFolders(String text) {
    String shown = text;
    for (String folder : folders) {
      shown = shown.replaceAll("(?<![\\w.])" + Pattern.quote(folder) + "(?![\\w-])", "SERVER");
    }
    return shown;
  }
}
