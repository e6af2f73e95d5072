package org.queriajvm.duckdb.internal.files.read;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the first rows of a grid.
 *
 * @param number as a spreadsheet shows it
 * @param cells as many as the row has, untrimmed
 */
record HeadRow(int number, List<String> cells) {
  /** Returns the trimmed text, which is empty past the row's end. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column).replace('\u00A0', ' ').strip() : "";
  }

  boolean has(int column) {
    return !cell(column).isEmpty();
  }

  /** Returns the columns that hold something. */
  IntStream filled() {
    return IntStream.range(0, cells.size()).filter(this::has);
  }
}
