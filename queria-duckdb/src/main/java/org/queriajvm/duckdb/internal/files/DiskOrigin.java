package org.queriajvm.duckdb.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.files.read.Format;
import org.queriajvm.duckdb.internal.files.read.SourceFile;
import org.queriajvm.duckdb.internal.files.tabledoc.Tabledoc;
import org.queriajvm.duckdb.internal.sql.Sql;

/** An attached file with the YAML beside it, or an attached folder with its direct subfolders. */
final class DiskOrigin implements Origin {
  static final int MAX_FILES = 1000;

  private static final Set<String> RESERVED_SCHEMAS = Set.of("information_schema", "pg_catalog");
  private static final int MAX_NOTES = 10;

  private final Path path;
  private final Path target;

  /** {@code target} is where the path led when the user attached it. */
  DiskOrigin(Path path, Path target) {
    this.path = path;
    this.target = target;
  }

  /**
   * Goes through a URI, which keeps Japanese names whole even where the locale cannot spell them.
   */
  static String nameOf(Path path) {
    String address = path.toUri().getPath();
    int end = address.length() - (address.endsWith("/") ? 1 : 0);
    String name = address.substring(address.lastIndexOf('/', end - 1) + 1, Math.max(end, 0));
    // macOS stores が as two characters; people type it as one.
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  @Override
  public String address() {
    return path.toUri().toString();
  }

  @Override
  public Listing list() throws IOException {
    if (!path.toRealPath().equals(target)) {
      throw new QueriaException(
          ErrorCode.IO_ERROR,
          nameOf(path)
              + " now leads elsewhere than when it was attached, and is not followed. Start Queria again to attach its new target.");
    }
    if (Files.isDirectory(target)) {
      Scan scan = new Scan(target);
      scan.addFolder(path, "");
      return scan.listing();
    }
    Scan scan = new Scan(requireNonNull(path.getParent()).toRealPath());
    scan.addWithDescriptions(path);
    return scan.listing();
  }

  private final class Scan {
    private final Path root;
    private final List<SourceFile> files = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable Instant updated;
    private int tables;

    Scan(Path root) {
      this.root = root;
    }

    void addWithDescriptions(Path file) throws IOException {
      // The user named this very file, so it may be a link to anywhere.
      SourceFile table = add("", nameOf(file), target);
      String sheets = Format.of(table.name()) == Format.WORKBOOK ? "(_.*)?" : "";
      // Near misses, such as Shops.csv.tabledoc.yaml, are taken in so that they get a note.
      Pattern itsYaml =
          Pattern.compile(
              "(?is)(("
                  + Pattern.quote(table.stem())
                  + sheets
                  + "|"
                  + Pattern.quote(table.name())
                  + ")\\.)?tabledoc\\..*");
      if (!Files.isReadable(root)) {
        return;
      }
      for (Path entry : entries(root, "*.[yY]*")) {
        String name = nameOf(entry);
        if (itsYaml.matcher(name).matches()) {
          addEntry("", name, entry);
        }
      }
    }

    void addFolder(Path folder, String schema) throws IOException {
      for (Path entry : entries(folder, "*")) {
        String name = nameOf(entry);
        // Office keeps a ~$ file beside each open workbook.
        if (!name.startsWith(".") && !name.startsWith("~$") && !name.equals("__MACOSX")) {
          addEntry(schema, name, entry);
        }
      }
    }

    private void addEntry(String schema, String name, Path entry) {
      String shown = schema.isEmpty() ? name : schema + "/" + name;
      try {
        Path real = entry.toRealPath();
        if (!real.startsWith(root)) {
          notes.add(
              shown
                  + " is a link that leads out of the folder, and is not followed. Attach its target by itself.");
        } else if (Files.isDirectory(real)) {
          addSubfolder(shown, !schema.isEmpty(), real);
        } else if (Files.isRegularFile(real)
            && (Format.of(name) != null || Tabledoc.isDocument(shown))) {
          add(schema, name, real);
        } else if (Format.remedy(name) != null) {
          notes.add(shown + " is not read: " + Format.remedy(name) + ".");
        }
      } catch (IOException e) {
        notes.add(shown + " is not read: it is a broken link, or cannot be opened.");
      }
    }

    private void addSubfolder(String shown, boolean nested, Path folder) throws IOException {
      if (nested) {
        notes.add(
            shown + " is not read: only direct subfolders become schemas. Attach it by itself.");
      } else if (RESERVED_SCHEMAS.contains(Sql.fold(shown))) {
        notes.add(shown + " is not read: SQL reserves that schema name. Rename the folder.");
      } else {
        addFolder(folder, shown);
      }
    }

    private SourceFile add(String schema, String name, Path real) throws IOException {
      if (Format.of(name) != null && ++tables > MAX_FILES) {
        throw new QueriaException(
            ErrorCode.LIMIT_EXCEEDED,
            nameOf(path)
                + " holds more than "
                + MAX_FILES
                + " data files. Attach a smaller folder.");
      }
      // The change time also shows a file swapped for one of equal size and date, and a chmod.
      boolean unix = real.getFileSystem().supportedFileAttributeViews().contains("unix");
      Map<String, Object> facts =
          Files.readAttributes(
              real,
              unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime,creationTime");
      Instant modified = ((FileTime) requireNonNull(facts.get("lastModifiedTime"))).toInstant();
      if (updated == null || modified.isAfter(updated)) {
        updated = modified;
      }
      SourceFile file =
          new SourceFile(
              schema,
              name,
              real.toUri() + " " + new TreeMap<>(facts),
              () -> Files.newInputStream(real, LinkOption.NOFOLLOW_LINKS));
      files.add(file);
      return file;
    }

    Listing listing() {
      if (tables == 0) {
        notes.add(0, "The folder holds no table. Files that are read: " + Format.ALL + ".");
      }
      List<String> shown = new ArrayList<>(notes.subList(0, Math.min(notes.size(), MAX_NOTES)));
      if (notes.size() > MAX_NOTES) {
        shown.add((notes.size() - MAX_NOTES) + " more files or folders are not read.");
      }
      return new Listing(files, shown, updated);
    }
  }

  private static List<Path> entries(Path folder, String glob) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw new IOException(e);
    }
    Collections.sort(entries);
    return entries;
  }
}
