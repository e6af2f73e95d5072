package org.queriajvm.export.internal.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jetbrains.letsPlot.commons.geometry.DoubleVector;
import org.jetbrains.letsPlot.core.util.PlotSvgExportCommon;
import org.queriajvm.spi.chart.Plot.Axis;
import org.queriajvm.spi.chart.Plot.Legend;
import org.queriajvm.spi.chart.Plot.LegendKey;
import org.queriajvm.spi.chart.Plot.Tick;

/**
 * Has Lets-Plot lay out two axes, their grid and a legend. It takes Japanese to be narrower than it
 * is, so each text goes in as its number, padded with W to the text's width.
 */
final class FrameSpec {
  /** How a legend shows a colour. */
  enum Swatch {
    AREA,
    LINE,
    LINE_WITH_MARKER,
    MARKER,
    DOT
  }

  /** Lets-Plot's estimates for a label's characters, in pixels. */
  private static final double DIGIT_WIDTH = 7.4;

  private static final double W_WIDTH = 12.8;

  private static final double LEGEND_TEXT_WIDTH = 190;

  /** A longer label of the vertical axis takes two lines. Lets-Plot cuts one at 20 characters. */
  static final double LABEL_WIDTH = 228;

  private final Axis x;
  private final Axis y;
  private final Legend legend;
  private final Swatch swatch;
  private final boolean gridX;
  private final List<List<String>> texts = new ArrayList<>();

  /** {@code gridX} says whether lines rise from the ticks of the horizontal axis. */
  FrameSpec(Axis x, Axis y, Legend legend, Swatch swatch, boolean gridX) {
    this.gridX = gridX;
    this.x = x;
    this.y = y;
    this.legend = legend;
    this.swatch = swatch;
  }

  /** Returns about how wide the panel will be, beside a scale of numbers and this legend. */
  static double panelWidthBeside(Legend legend) {
    double keys =
        legend.keys().stream().mapToDouble(key -> TextFit.LABEL.width(key.label())).max().orElse(0);
    double text = Math.max(keys, TextFit.LABEL.width(legend.title()) - 20);
    return Frame.WIDTH - 90 - (legend.isShown() ? Math.min(text, LEGEND_TEXT_WIDTH) + 50 : 0);
  }

  Axis x() {
    return x;
  }

  Axis y() {
    return y;
  }

  String draw(double height) {
    texts.clear();
    List<Object> scales = new ArrayList<>();
    // AxisFit has spaced the horizontal labels. At their true width, Lets-Plot might tilt them.
    scales.add(scale("x", x, label -> number(TextFit.LABEL.lines(label, LABEL_WIDTH, 1))));
    scales.add(scale("y", y, label -> standIn(label, LABEL_WIDTH, 2)));
    List<String> keys =
        legend.keys().stream().map(key -> standIn(key.label(), LEGEND_TEXT_WIDTH, 1)).toList();
    String title = standIn(legend.title(), LEGEND_TEXT_WIDTH + 20, 1);
    List<String> colours = legend.keys().stream().map(LegendKey::colour).toList();
    List<Double> shapes =
        IntStream.range(0, keys.size()).mapToObj(i -> Marker.ofSeries(i).shape).toList();
    scales.add(map("aesthetic", "color", "values", colours, "name", title));
    scales.add(map("aesthetic", "fill", "values", colours, "name", title));
    scales.add(map("aesthetic", "shape", "values", shapes, "name", title));
    Map<String, Object> spec =
        map(
            "kind", "plot",
            "data",
                map(
                    "x", Collections.nCopies(keys.size(), (x.min() + x.max()) / 2),
                    "y", Collections.nCopies(keys.size(), (y.min() + y.max()) / 2),
                    "key", keys),
            "mapping", map("x", "x", "y", "y"),
            "layers", legendLayers(),
            "scales", scales,
            "theme", theme());
    // Lets-Plot has state of its own, and makes no promise about threads.
    synchronized (FrameSpec.class) {
      return PlotSvgExportCommon.INSTANCE.buildSvgImageFromRawSpecs(
          spec, new DoubleVector(Frame.WIDTH, height), (columns, rows, pixels) -> "", false);
    }
  }

  /** Returns the lines of the text for which a number stood in the last drawing. */
  List<String> linesFor(String standIn) {
    return texts.get(Integer.parseInt(standIn.strip().replace("W", "")));
  }

  private String standIn(String text, double room, int mostLines) {
    List<String> lines = TextFit.LABEL.lines(text, room, mostLines);
    double width = lines.stream().mapToDouble(TextFit.LABEL::width).max().orElse(0);
    String number = number(lines);
    double padding = Math.max(0, width - number.length() * DIGIT_WIDTH);
    return number + "W".repeat((int) Math.ceil(padding / W_WIDTH));
  }

  private String number(List<String> lines) {
    texts.add(lines);
    return Integer.toString(texts.size() - 1);
  }

  private Map<String, Object> scale(String aesthetic, Axis axis, UnaryOperator<String> standIn) {
    return map(
        "aesthetic", aesthetic,
        "name", standIn(axis.title(), Frame.WIDTH / 2, 1),
        "limits", List.of(axis.min(), axis.max()),
        "expand", List.of(0.0, 0.0),
        "breaks", axis.ticks().stream().map(Tick::position).toList(),
        "labels", axis.ticks().stream().map(Tick::label).map(standIn).toList());
  }

  /** A legend explains layers, so these hold one mark for each key. The frame discards them. */
  private List<Object> legendLayers() {
    Object line = map("geom", "path", "size", 1.0, "mapping", map("color", "key"));
    Object marker =
        map("geom", "point", "size", 3.5, "mapping", map("color", "key", "shape", "key"));
    Object fill = map("fill", "key");
    return switch (swatch) {
      case LINE -> List.of(line);
      case LINE_WITH_MARKER -> List.of(line, marker);
      case MARKER -> List.of(marker);
      case DOT ->
          List.of(
              map(
                  "geom", "point", "shape", 21.0, "size", 4.5, "color", Svg.MUTED, "mapping",
                  fill));
      case AREA ->
          List.of(
              map(
                  "geom", "point", "shape", 22.0, "size", 6.5, "color", Svg.MUTED, "stroke", 0.4,
                  "mapping", fill));
    };
  }

  private Map<String, Object> theme() {
    Object label = map("size", TextFit.LABEL.fontSize(), "blank", false);
    Object line = map("color", Svg.MUTED, "blank", false);
    Object grid = map("color", Svg.GRID, "blank", false);
    return map(
        "axis_text",
        label,
        "axis_title",
        label,
        "legend_text",
        label,
        "legend_title",
        legend.title().isEmpty() ? "blank" : label,
        "axis_title_x",
        x.title().isEmpty() ? "blank" : label,
        "axis_title_y",
        "blank",
        "axis_line",
        "blank",
        "axis_line_x",
        "blank",
        "axis_ticks_x",
        gridX ? grid : line,
        "axis_ticks_y",
        "blank",
        "panel_grid_major_x",
        gridX ? grid : "blank",
        "panel_grid_major_y",
        y.categorical() ? "blank" : grid,
        "legend_position",
        legend.isShown() ? "right" : "none");
  }

  /** Lets-Plot rewrites its specification in place. Takes names and values in turn. */
  private static Map<String, Object> map(Object... entries) {
    Map<String, Object> map = new HashMap<>();
    for (int i = 0; i < entries.length; i += 2) {
      map.put(entries[i].toString(), entries[i + 1]);
    }
    return map;
  }
}
