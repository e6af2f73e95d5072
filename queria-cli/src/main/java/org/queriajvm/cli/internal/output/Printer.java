package org.queriajvm.cli.internal.output;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalInt;

/**
 * Writes a result in a text format, holding a bounded part of it.
 *
 * @param forExcel CSV gets a byte order mark, and text that Excel would run gets an apostrophe
 * @param terminalColumns the width of the terminal written to; empty for a pipe or a file
 */
public record Printer(Format format, boolean forExcel, OptionalInt terminalColumns) {
  /** Returns the number of rows written. What the reader should know goes to {@code notes}. */
  public long print(Result result, OutputStream out, List<String> notes) throws IOException {
    TextSink sink = new TextSink(out);
    long rows =
        switch (format) {
          case TABLE -> new AlignedTable(result, sink, terminalColumns).write();
          case CSV -> new Csv(sink, forExcel, terminalColumns.isPresent()).write(result, notes);
          case JSON -> Json.writeArray(result, sink);
          case JSONL -> Json.writeLines(result, sink);
          case MARKDOWN -> Markdown.write(result, sink);
        };
    sink.flush();
    return rows;
  }
}
