package org.queriajvm.duckdb.internal.files.read;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file that can be attached. */
public enum Format {
  CSV,
  TSV,
  JSON,
  JSON_LINES,
  PARQUET,
  WORKBOOK;

  public static final String ALL = ".csv, .tsv, .json, .jsonl, .parquet and .xlsx";

  public static @Nullable Format of(String fileName) {
    return switch (extension(fileName)) {
      case "csv" -> CSV;
      case "tsv" -> TSV;
      case "json" -> JSON;
      case "jsonl", "ndjson" -> JSON_LINES;
      case "parquet" -> PARQUET;
      case "xlsx", "xlsm" -> WORKBOOK;
      default -> null;
    };
  }

  /** For a file that may well hold a table but cannot be attached, says what to do with it. */
  public static @Nullable String remedy(String fileName) {
    if (fileName.matches("(?is).*tabledoc\\.ya?ml(\\.txt)?")) {
      return "end its name in tabledoc.yml";
    }
    return switch (extension(fileName)) {
      case "xls", "xlsb", "ods", "numbers" -> "save it as .xlsx";
      case "zip", "gz", "zst", "7z", "lzh" -> "unpack it first";
      case "txt" -> "if it is a table, rename it to .csv or .tsv";
      default -> null;
    };
  }

  private static String extension(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return dot < 1 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
  }
}
