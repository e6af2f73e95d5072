package org.queriajvm.cli.internal.command;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.queriajvm.cli.internal.output.Format;
import picocli.CommandLine.Option;

/** The flags of every command that answers with a table. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of table (the default), csv, json, jsonl, markdown.")
  @Nullable Format format;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write to a .csv, .parquet, .json, .jsonl or .xlsx file.")
  @Nullable Path file;

  @Option(names = "--bom", description = "Write CSV for Excel: a byte order mark, no formulas.")
  boolean bom;

  /** Checks the flags, so that a mistake costs no query. */
  Delivery open(Session session) {
    FileType type = file == null ? null : FileType.of(file);
    Format chosen = type == null ? requireNonNullElse(format, Format.TABLE) : type.format();
    if (format != null && format != chosen) {
      throw new UsageException(
          "--format " + format + " contradicts --out " + file + ". Leave out --format.");
    }
    if (bom && chosen != Format.CSV) {
      throw new UsageException(
          "--bom is for CSV. Add --format csv, or use --out with a .csv file.");
    }
    return file == null
        ? new ToStdout(session, requireNonNullElse(format, Format.TABLE), bom)
        : new ToFile(session, file, bom);
  }
}
