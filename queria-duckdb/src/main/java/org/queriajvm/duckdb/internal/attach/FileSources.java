package org.queriajvm.duckdb.internal.attach;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.attach.read.Encodings;
import org.queriajvm.duckdb.internal.attach.read.SourceFormat;
import org.queriajvm.duckdb.internal.attach.tabledoc.SettingOption;
import org.queriajvm.duckdb.internal.cache.Cache;
import org.queriajvm.duckdb.internal.common.sql.Sql;

/** Opens the demo and the user's own files as datasets. Nothing is read until one is used. */
public final class FileSources {
  private FileSources() {}

  public static List<FileSource> demo(Cache cache) {
    return List.of(
        demo("calendar", "", List.of("holidays"), cache),
        demo("census", "pref", List.of("population"), cache),
        demo("geo", "", List.of("capitals", "prefectures"), cache));
  }

  private static FileSource demo(String name, String folder, List<String> tables, Cache cache) {
    return new ConvertedSource(
        new DatasetBuilder.Source(name, new DemoLocation(name, folder, tables), null, List.of()),
        cache);
  }

  /**
   * Checks the names, the paths, the encoding and the settings at once.
   *
   * @param encoding of CSV and TSV files whose settings name none; null for UTF-8
   * @param settings each as {@code NAME[.TABLE].KEY=VALUE}
   */
  public static List<FileSource> attach(
      Map<String, Path> paths, @Nullable String encoding, List<String> settings, Cache cache) {
    List<SettingOption> options =
        settings.stream().map(text -> SettingOption.parse(text, paths.keySet())).toList();
    List<FileSource> sources = new ArrayList<>();
    paths.forEach(
        (name, path) -> {
          checkName(name);
          Charset charset = Encodings.named(requireNonNullElse(encoding, "UTF-8"));
          FileLocation location = locate(name, path, charset);
          List<SettingOption> own =
              options.stream().filter(option -> Sql.same(option.dataset(), name)).toList();
          checkTables(own, location);
          sources.add(
              new ConvertedSource(
                  new DatasetBuilder.Source(name, location, charset.name(), own), cache));
        });
    return sources;
  }

  /** A setting for a misspelt table would be passed over, and the file misread. */
  private static void checkTables(List<SettingOption> options, FileLocation location) {
    try {
      for (SettingOption option : options) {
        if (!option.table().isEmpty()
            && location.list().files().stream()
                .noneMatch(file -> file.mayHold(option.tableIn(file)))) {
          throw invalid(
              "The setting "
                  + option.text()
                  + " names no table of "
                  + option.dataset()
                  + ". A table is named after its file, without the ending.");
        }
      }
    } catch (IOException e) {
      // The first use of the files will say that they cannot be listed.
    }
  }

  /** Returns the name of a dataset that is attached by its path alone. */
  public static String nameFor(Path path) {
    String own = DiskLocation.nameOf(path.toAbsolutePath().normalize());
    String name =
        (Files.isDirectory(path) ? own : own.replaceFirst("(?i)\\.[^.]*(\\.gz)?$", ""))
            .replaceAll("^[^\\p{L}\\p{N}_]+|[^\\p{L}\\p{N}_]+$", "")
            .replaceAll("[^\\p{L}\\p{N}_-]+", "_")
            .replaceFirst("^(.{64}).+", "$1");
    return name.isEmpty() || Sql.isReserved(name) ? "my_" + name : name;
  }

  private static void checkName(String name) {
    if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]{0,63}")) {
      throw invalid(
          "'"
              + name
              + "' cannot name a dataset. Use up to 64 letters, digits, underscores and hyphens.");
    }
    if (Sql.isReserved(name)) {
      throw invalid("SQL reserves the name '" + name + "'. Attach the files under another name.");
    }
  }

  /** Resolves links on the way, but keeps a file's own name, which names its table. */
  private static FileLocation locate(String name, Path path, Charset charset) {
    if (path.toString().isEmpty()) {
      throw invalid("No path is given for " + name + ". Give a file or a folder.");
    }
    try {
      Path real = path.toRealPath();
      if (Files.isDirectory(real)) {
        return new DiskLocation(real, real, charset);
      }
      if (!Files.isRegularFile(real)) {
        throw invalid(
            "Cannot attach "
                + path
                + ": it is a pipe or a device. Save its content to a file first.");
      }
      String fileName = DiskLocation.nameOf(path);
      if (!Archives.holdsTables(fileName)) {
        throw invalid(
            "Cannot attach "
                + path
                + ": "
                + requireNonNullElse(SourceFormat.remedy(fileName), "its kind is unknown")
                + ". Files that are read: "
                + SourceFormat.ALL
                + ".");
      }
      return new DiskLocation(
          requireNonNull(path.toAbsolutePath().getParent())
              .toRealPath()
              .resolve(path.getFileName()),
          real,
          charset);
    } catch (NoSuchFileException e) {
      throw new QueriaException(
          ErrorCode.NOT_FOUND,
          "Cannot attach "
              + name
              + ": there is no file or folder "
              + path.toAbsolutePath()
              + ". Check the path.",
          e);
    } catch (IOException e) {
      throw new QueriaException(
          ErrorCode.IO_ERROR,
          "Cannot attach "
              + name
              + ": "
              + path
              + " cannot be opened. Check the path and its permissions.",
          e);
    }
  }

  private static QueriaException invalid(String message) {
    return new QueriaException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
