package org.queriajvm.duckdb.internal.files.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;

/**
 * One table on its way to Parquet, and the words in which its faults are told.
 *
 * @param label names the file, and the sheet if it has several
 * @param notes grows while the table is read
 */
record Job(
    SourceFile file,
    String table,
    String label,
    ReadSettings settings,
    Path output,
    List<String> notes) {
  static final int MAX_COLUMNS = 2000;

  Job(SourceFile file, String table, String label, ReadSettings settings, Path output) {
    this(file, table, label, settings, output, new ArrayList<>());
  }

  /** Names the place of the settings, to end a sentence such as "Set header_row: 3". */
  String inSettings() {
    return " under annotations.queria in " + file.pathOfSibling(table + SourceFile.TABLEDOC_SUFFIX);
  }

  QueriaException refusal(String reason) {
    return new QueriaException(ErrorCode.BAD_DATA, label + ": " + reason);
  }

  QueriaException tooManyColumns() {
    return refusal(
        "it has more than " + MAX_COLUMNS + " columns. Split it, or save it as Parquet.");
  }

  void note(String note) {
    notes.add(label + ": " + note);
  }

  InputStream open() {
    try {
      return file.content().open();
    } catch (IOException e) {
      throw refusal("it cannot be opened. Check its permissions, then save it again.");
    }
  }

  Path copyTo(Path copy, Workbench bench) throws IOException {
    try (InputStream in = open();
        OutputStream out = Files.newOutputStream(copy)) {
      byte[] chunk = new byte[1 << 20];
      for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
        bench.stopIfCancelled();
        out.write(chunk, 0, length);
      }
    }
    return copy;
  }

  /** Quotes a value for a message. */
  static String quoted(String value) {
    String line = value.strip().replaceAll("\\p{Cntrl}+", " ");
    return "'"
        + (line.codePointCount(0, line.length()) > 30
            ? line.substring(0, line.offsetByCodePoints(0, 30)) + "…"
            : line)
        + "'";
  }
}
