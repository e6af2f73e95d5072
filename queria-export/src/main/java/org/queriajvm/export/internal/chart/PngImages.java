package org.queriajvm.export.internal.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.weisj.jsvg.SVGDocument;
import com.github.weisj.jsvg.parser.DocumentLimits;
import com.github.weisj.jsvg.parser.LoaderContext;
import com.github.weisj.jsvg.parser.SVGLoader;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.w3c.dom.Element;

/** Turns SVG into PNG, in one of this machine's fonts. */
final class PngImages {
  /** The usual ones of macOS, Windows and Linux. A generic font may give kanji Chinese forms. */
  static final List<String> JAPANESE_FONTS =
      List.of(
          "Hiragino Sans",
          "Noto Sans CJK JP",
          "Noto Sans JP",
          "Meiryo",
          "Yu Gothic",
          "BIZ UDPGothic",
          "IPAexGothic",
          "IPAPGothic");

  private static final DocumentLimits ANY_NUMBER_OF_SHAPES =
      new DocumentLimits(
          DocumentLimits.DEFAULT_MAX_NESTING_DEPTH,
          DocumentLimits.DEFAULT_MAX_USE_NESTING_DEPTH,
          Integer.MAX_VALUE);

  /** Looks for the font when a PNG first needs it. */
  private static final class Installed {
    static final Optional<Font> FONT = find();

    private static Optional<Font> find() {
      // Otherwise Java opens the display, and on macOS it takes the focus.
      System.getProperties().putIfAbsent("java.awt.headless", "true");
      try {
        List<String> families =
            List.of(
                GraphicsEnvironment.getLocalGraphicsEnvironment()
                    .getAvailableFontFamilyNames(Locale.ROOT));
        return Stream.of(
                JAPANESE_FONTS.stream().filter(families::contains),
                Stream.of(Font.SANS_SERIF),
                families.stream())
            .flatMap(names -> names)
            .map(name -> new Font(name, Font.PLAIN, 12))
            .filter(font -> font.canDisplayUpTo("0Aあ万") < 0)
            .findFirst()
            .or(() -> Optional.of(new Font(Font.SANS_SERIF, Font.PLAIN, 12)));
      } catch (RuntimeException | LinkageError | InternalError e) {
        // So Java reports a machine without fonts, fontconfig or FreeType.
        return Optional.empty();
      }
    }
  }

  private PngImages() {}

  static boolean hasGlyphsFor(String text) {
    return Installed.FONT.filter(font -> font.canDisplayUpTo(text) < 0).isPresent();
  }

  /** Changes the tree: it sets the font, and removes any text that would be empty boxes. */
  static byte[] of(Element svg, double scale) {
    Installed.FONT.ifPresent(font -> svg.setAttribute("font-family", "'" + font.getFamily() + "'"));
    Svg.all(svg, "text").stream()
        .filter(text -> !hasGlyphsFor(text.getTextContent()))
        .forEach(Svg::remove);
    SVGDocument document =
        requireNonNull(
            new SVGLoader()
                .load(
                    new ByteArrayInputStream(Svg.write(svg).getBytes(UTF_8)),
                    null,
                    LoaderContext.builder().documentLimits(ANY_NUMBER_OF_SHAPES).build()));
    BufferedImage image =
        new BufferedImage(
            (int) (document.size().width * scale),
            (int) (document.size().height * scale),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    canvas.scale(scale, scale);
    // JSVG keeps its fonts in one unguarded map.
    synchronized (PngImages.class) {
      document.render(null, canvas);
    }
    canvas.dispose();
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }
}
