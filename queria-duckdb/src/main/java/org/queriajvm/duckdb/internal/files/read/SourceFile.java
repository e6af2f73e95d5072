package org.queriajvm.duckdb.internal.files.read;

import java.io.IOException;
import java.io.InputStream;

/**
 * A file of a dataset, on disk or in the jar.
 *
 * @param folder the subfolder that holds it, or empty
 * @param stamp changes whenever the content does
 */
public record SourceFile(String folder, String name, String stamp, Content content) {
  public static final String TABLEDOC_SUFFIX = ".tabledoc.yml";

  /** Opens the file's bytes. */
  @FunctionalInterface
  public interface Content {
    InputStream open() throws IOException;
  }

  /** Returns the path under the dataset's root, as messages show it. */
  public String path() {
    return pathOfSibling(name);
  }

  public String pathOfSibling(String sibling) {
    return folder.isEmpty() ? sibling : folder + "/" + sibling;
  }

  public String stem() {
    return name.substring(0, name.lastIndexOf('.'));
  }

  public String schema() {
    return folder.isEmpty() ? "main" : folder;
  }
}
