package org.queriajvm.duckdb.internal.files.read;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The things in a sheet that the workbook library passes over, and that would misread. */
final class SheetDetails {
  @FunctionalInterface
  private interface ElementReader {
    void read(XMLStreamReader element) throws XMLStreamException;
  }

  private final Map<Integer, Integer> lastMergedRows = new TreeMap<>();
  private final Map<String, Integer> guideLengths = new HashMap<>();
  private @Nullable String uncalculated;

  private final int lastRow;
  private int row;
  private boolean hasFormulas;
  private @Nullable String isoDate;
  private boolean recalculates;

  private String address = "";
  private boolean textResult;
  private boolean awaitsResult;
  private boolean inGuide;

  private SheetDetails(int lastRow) {
    this.lastRow = lastRow;
  }

  /** Formulas below {@code lastRow} are no part of the table. */
  static SheetDetails of(File workbook, Sheet sheet, int lastRow) throws IOException {
    SheetDetails details = new SheetDetails(lastRow);
    try (ZipFile zip = new ZipFile(workbook)) {
      Map<String, String> parts = new HashMap<>();
      read(
          zip,
          "xl/_rels/workbook.xml.rels",
          xml ->
              parts.put(xml.getAttributeValue(null, "Id"), xml.getAttributeValue(null, "Target")));
      read(
          zip,
          "xl/workbook.xml",
          xml ->
              details.recalculates |=
                  String.valueOf(xml.getAttributeValue(null, "fullCalcOnLoad")).matches("1|true"));
      String part = parts.getOrDefault(sheet.getId(), "");
      read(zip, part.startsWith("/") ? part.substring(1) : "xl/" + part, details::take);
    } catch (XMLStreamException e) {
      throw new IllegalArgumentException(e);
    }
    details.endCell();
    return details;
  }

  private static void read(ZipFile zip, String part, ElementReader reader)
      throws IOException, XMLStreamException {
    ZipEntry entry = zip.getEntry(part);
    if (entry == null || entry.isDirectory()) {
      return;
    }
    XMLInputFactory factory = XMLInputFactory.newFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream in = zip.getInputStream(entry)) {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamReader.START_ELEMENT) {
          reader.read(xml);
        }
      }
    }
  }

  private void take(XMLStreamReader element) throws XMLStreamException {
    switch (element.getLocalName()) {
      case "row" -> {
        String number = element.getAttributeValue(null, "r");
        row = number == null ? row + 1 : Integer.parseInt(number);
      }
      case "c" -> {
        endCell();
        address = Objects.toString(element.getAttributeValue(null, "r"), "a cell");
        String type = element.getAttributeValue(null, "t");
        textResult = "str".equals(type);
        isoDate = isoDate == null && "d".equals(type) ? address : isoDate;
      }
      // Rules for validation have an element of this name too, in a namespace of their own.
      case "f" -> {
        awaitsResult |=
            row <= lastRow && !String.valueOf(element.getNamespaceURI()).contains("microsoft");
        hasFormulas |= awaitsResult;
      }
      case "v", "is" ->
          awaitsResult =
              awaitsResult
                  && element.getLocalName().equals("v")
                  && !textResult
                  && element.getElementText().isEmpty();
      case "rPh" -> inGuide = true;
      case "t" -> {
        if (inGuide) {
          guideLengths.merge(address, element.getElementText().length(), Integer::sum);
        }
      }
      case "mergeCell" -> {
        CellRangeAddress range = CellRangeAddress.valueOf(element.getAttributeValue(null, "ref"));
        if (range.getLastRow() > range.getFirstRow()) {
          lastMergedRows.merge(range.getFirstColumn(), range.getFirstRow() + 1, Math::max);
        }
      }
      default -> {}
    }
  }

  private void endCell() {
    if (awaitsResult && uncalculated == null) {
      uncalculated = address;
    }
    awaitsResult = false;
    inGuide = false;
  }

  /** Returns, by column, the last row in which a cell starts that spans several rows. */
  Map<Integer, Integer> lastMergedRows() {
    return lastMergedRows;
  }

  /** Returns the first formula without a result, which the library takes for an empty text. */
  @Nullable String uncalculated() {
    return uncalculated;
  }

  /** Tells whether the workbook does not trust the results of this sheet's formulas. */
  boolean hasStaleResults() {
    return recalculates && hasFormulas;
  }

  /** Returns the first date that is not saved as a number, on which the library fails. */
  @Nullable String isoDate() {
    return isoDate;
  }

  /** The library drops the phonetic guide of a shared text, but appends that of an inline one. */
  String withoutGuide(Cell cell, String text) {
    int length =
        guideLengths.isEmpty() ? 0 : guideLengths.getOrDefault(cell.getAddress().toString(), 0);
    return text.substring(0, Math.max(0, text.length() - length));
  }
}
