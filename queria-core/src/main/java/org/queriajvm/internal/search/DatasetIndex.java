package org.queriajvm.internal.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.queriajvm.spi.ColumnInfo;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.TableInfo;

/**
 * The searchable text of one version of a dataset. Its entries are numbered: the dataset is 0, and
 * each listed table is followed by its columns. Safe across threads.
 */
final class DatasetIndex {
  static final int DATASET_ENTRY = 0;

  /** A listed table and the number of its entry. */
  record IndexedTable(TableInfo info, int entry, String foldedName) {
    int columnEntry(int column) {
      return entry + 1 + column;
    }
  }

  private final DatasetInfo dataset;
  private final List<IndexedTable> tables = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final Map<Integer, TableCoverage> coverages = new ConcurrentHashMap<>();
  private final Map<String, String> keyAliases = new HashMap<>();
  private final BitSet columns = new BitSet();
  private final TextIndex text;
  private int[] entryOfText = new int[64];
  private int entries;

  DatasetIndex(DatasetInfo dataset) {
    this.dataset = dataset;
    TextIndex.Builder texts = new TextIndex.Builder();
    addEntry(texts, dataset.name(), dataset.description());
    for (TableInfo table : dataset.tables()) {
      if (!table.hidden()) {
        addTable(texts, table);
      }
    }
    text = texts.build();
  }

  DatasetInfo dataset() {
    return dataset;
  }

  List<IndexedTable> tables() {
    return tables;
  }

  TextIndex text() {
    return text;
  }

  TableCoverage coverage() {
    return coverages.computeIfAbsent(DATASET_ENTRY, entry -> TableCoverage.of(dataset));
  }

  TableCoverage coverage(IndexedTable table) {
    TableCoverage whole = coverage();
    return coverages.computeIfAbsent(table.entry(), entry -> whole.narrowedTo(table.info()));
  }

  boolean isColumn(int entry) {
    return columns.get(entry);
  }

  int entries() {
    return entries;
  }

  int entryOf(int textNumber) {
    return entryOfText[textNumber];
  }

  Field fieldOf(int textNumber) {
    return fields.get(textNumber);
  }

  private void addTable(TextIndex.Builder texts, TableInfo table) {
    tables.add(new IndexedTable(table, entries, Folding.fold(table.name())));
    addEntry(texts, table.name(), table.description());
    if (!table.schema().equals("main")) {
      addText(texts, Field.SCHEMA, table.schema());
    }
    Description schema = dataset.schemas().getOrDefault(table.schema(), Description.NONE);
    addText(texts, Field.SCHEMA_TITLE, schema.title());
    addTexts(texts, Field.SCHEMA_TITLE, schema.otherTitles());
    addTexts(texts, Field.TAG, schema.tags());
    addText(texts, Field.SCHEMA_TEXT, schema.text());
    for (ColumnInfo column : table.columns()) {
      columns.set(entries);
      addEntry(texts, column.name(), column.description());
      if (column.key() != null) {
        addText(
            texts,
            Field.KEY_ALIAS,
            keyAliases.computeIfAbsent(
                column.key(), key -> String.join(",", JoinKeys.spellings(key))));
      }
    }
  }

  private void addEntry(TextIndex.Builder texts, String name, Description description) {
    entries++;
    addText(texts, Field.NAME, name);
    List<String> parts = Folding.nameParts(name);
    if (parts.size() > 1) {
      texts.addJoined(parts);
      register(Field.NAME);
    }
    addText(texts, Field.TITLE, description.title());
    addTexts(texts, Field.OTHER_TITLE, description.otherTitles());
    addTexts(texts, Field.TAG, description.tags());
    addText(texts, Field.TEXT, description.text());
    addTexts(texts, Field.TEXT, description.otherTexts());
  }

  private void addTexts(TextIndex.Builder texts, Field field, List<String> values) {
    for (int i = 0; i < values.size(); i++) {
      addText(texts, field, values.get(i));
    }
  }

  private void addText(TextIndex.Builder texts, Field field, @Nullable String value) {
    if (value != null) {
      texts.add(value);
      register(field);
    }
  }

  private void register(Field field) {
    if (fields.size() == entryOfText.length) {
      entryOfText = Arrays.copyOf(entryOfText, fields.size() * 2);
    }
    entryOfText[fields.size()] = entries - 1;
    fields.add(field);
  }
}
