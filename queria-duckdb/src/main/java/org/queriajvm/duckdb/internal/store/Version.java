package org.queriajvm.duckdb.internal.store;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One published version of a dataset. All paths are relative to the store. This record is part of
 * the stored format of pulled datasets.
 *
 * @param dataFolder null when only the metadata can tell
 * @param stamp changes when the metadata file does; empty if that cannot happen or cannot be seen
 * @param fdl null for plain DuckLake
 */
public record Version(
    String id, Asset metadata, @Nullable String dataFolder, String stamp, @Nullable Fdl fdl) {
  public static final long LARGEST_METADATA = 512_000_000;

  /** A file of a version; {@code bytes} is -1 if not known. */
  public record Asset(String path, long bytes, @Nullable String sha256) {}

  /** What an FDL version adds; {@code rootJson} and {@code versionJson} are those files' text. */
  public record Fdl(
      String root,
      @Nullable String createdAt,
      @Nullable Asset tables,
      @Nullable Asset descriptions,
      String rootJson,
      String versionJson) {}

  /** Returns the metadata file and those beside it. */
  public List<Asset> assets() {
    return fdl == null
        ? List.of(metadata)
        : Stream.of(metadata, fdl.tables(), fdl.descriptions()).filter(Objects::nonNull).toList();
  }
}
