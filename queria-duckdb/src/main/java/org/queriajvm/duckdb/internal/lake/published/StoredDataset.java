package org.queriajvm.duckdb.internal.lake.published;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.cache.DatasetFolder;
import org.queriajvm.duckdb.internal.cache.VersionFiles;
import org.queriajvm.duckdb.internal.cache.download.RemoteFile;
import org.queriajvm.duckdb.internal.common.Json;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.lake.Lake;
import org.queriajvm.duckdb.internal.lake.LakeReader;
import org.queriajvm.duckdb.internal.lake.PackedLake;
import org.queriajvm.duckdb.internal.lake.TablesJson;
import org.queriajvm.duckdb.internal.store.DatasetId;
import org.queriajvm.duckdb.internal.store.FolderStorage;
import org.queriajvm.duckdb.internal.store.HttpStorage;
import org.queriajvm.duckdb.internal.store.StoredFile;
import org.queriajvm.duckdb.internal.store.Version;
import org.queriajvm.spi.CallContext;
import org.queriajvm.spi.ColumnInfo;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.Description;
import org.queriajvm.spi.TableInfo;

/** One version of a dataset in a store. */
public final class StoredDataset implements Dataset {
  /**
   * What the metadata and {@code tables.json} say.
   *
   * @param viewColumns by {@code schema.view}, where the publisher lists them
   */
  public record Metadata(
      Lake lake, Map<String, Dependency> dependencies, Map<String, List<ColumnInfo>> viewColumns) {}

  /** The same as it is kept in the cache. */
  record PackedMetadata(
      PackedLake lake,
      Map<String, Dependency> dependencies,
      Map<String, List<ColumnInfo>> viewColumns) {}

  private final Store store;
  private final VersionTracker tracker;
  private final DatasetId id;
  private final Version version;
  private final String key;
  private final AssetReader assets;
  private final DatasetFolder folder;
  private final CachedIndex<PackedMetadata> metadata;
  private final CachedIndex<DatasetInfo> info;
  private @Nullable VersionFiles cachedFiles;
  private @Nullable Metadata unpacked;

  StoredDataset(Store store, VersionTracker tracker, Version version) {
    this.tracker = tracker;
    this.store = store;
    this.id = tracker.id();
    this.version = version;
    key = keyOf(id, version);
    assets = new AssetReader(store, tracker.ref());
    folder = store.folder(id);
    metadata = new CachedIndex<>(folder, key, PackedMetadata.class);
    info = new CachedIndex<>(folder, key, DatasetInfo.class);
  }

  static String keyOf(DatasetId id, Version version) {
    return String.join(
        " ",
        id.qualified(),
        version.id(),
        version.metadata().sha256(),
        version.dataFolder(),
        version.stamp());
  }

  public DatasetId id() {
    return id;
  }

  public VersionTracker tracker() {
    return tracker;
  }

  public Version version() {
    return version;
  }

  public DatasetFolder cacheFolder() {
    return folder;
  }

  synchronized VersionFiles cachedFiles() {
    if (cachedFiles == null) {
      cachedFiles = folder.filesOf(version);
    }
    return cachedFiles;
  }

  public PublishedProfiles profiles() {
    return new PublishedProfiles(store, folder, version);
  }

  /** Tells whether the cache has any part of a table, or for a view of any table. */
  public boolean hasCachedData(TableInfo table) {
    return metadata.ifKnown().stream()
        .flatMap(known -> unpack(known).lake().tables().stream())
        .filter(
            each ->
                table.view()
                    ? !each.schema().startsWith("_")
                    : each.schema().equals(table.schema()) && each.name().equals(table.name()))
        .anyMatch(
            each ->
                each.dataFiles().findAny().isEmpty()
                    ? !table.view()
                    : each.dataFiles().anyMatch(file -> Files.exists(locate(file))));
  }

  public CachedIndex<DatasetInfo> info() {
    return info;
  }

  /** Returns a place for something else that is worked out once for this version. */
  public <T> CachedIndex<T> indexed(String what, Class<T> type) {
    return new CachedIndex<>(folder, key() + " " + what, type);
  }

  public Metadata metadata(CallContext context) {
    return unpack(metadata.get(context, () -> pack(readMetadata(context))));
  }

  private static PackedMetadata pack(Metadata read) {
    return new PackedMetadata(PackedLake.of(read.lake()), read.dependencies(), read.viewColumns());
  }

  private synchronized Metadata unpack(PackedMetadata kept) {
    if (unpacked == null) {
      unpacked = new Metadata(kept.lake().unpacked(), kept.dependencies(), kept.viewColumns());
    }
    return unpacked;
  }

  /**
   * Returns what {@code tables.json} says, where that spares a download of the metadata file, which
   * is many times larger.
   */
  public Optional<Metadata> listedMetadata(CallContext context) {
    Version.Asset tables = version.fdl() == null ? null : version.fdl().tables();
    if (tables == null
        || !store.isRemote()
        || store.offline()
        || Files.exists(folder.meta(version.metadata()))
        || metadata.ifKnown().isPresent()) {
      return Optional.empty();
    }
    JsonNode index = tablesJson(tables, context);
    return TablesJson.read(index, version.id()).map(lake -> metadataOf(lake, index));
  }

  /** Reads one of the version's own files, checked against its sha256. */
  public <T> T read(Version.Asset asset, CallContext context, Function<Path, T> reader) {
    return assets.read(asset, context, reader);
  }

  public String text(Version.Asset asset, CallContext context) {
    return assets.text(asset, context);
  }

  private Metadata readMetadata(CallContext context) {
    Lake lake =
        assets.read(
            version.metadata(),
            context,
            file -> LakeReader.read(file, name(), store.engines(), context));
    Version.Asset tables = version.fdl() == null ? null : version.fdl().tables();
    // Only views need what tables.json adds, and every request counts.
    if (tables == null || (lake.views().isEmpty() && lake.macros().isEmpty())) {
      return new Metadata(lake, Map.of(), Map.of());
    }
    return metadataOf(lake, tablesJson(tables, context));
  }

  private JsonNode tablesJson(Version.Asset tables, CallContext context) {
    return Json.parse(assets.text(tables, context), "The tables.json of " + name());
  }

  private static Metadata metadataOf(Lake lake, JsonNode index) {
    Map<String, Dependency> dependencies = new TreeMap<>();
    index
        .path("dependencies")
        .forEachEntry(
            (alias, entry) ->
                dependencies.put(
                    Sql.fold(alias),
                    new Dependency(
                        entry.path("url").asText(),
                        entry.hasNonNull("version") ? entry.path("version").asText() : null)));
    Map<String, List<ColumnInfo>> viewColumns = new HashMap<>();
    index.path("views").forEachEntry((view, entry) -> viewColumns.put(view, listedColumns(entry)));
    return new Metadata(lake, dependencies, viewColumns);
  }

  private static List<ColumnInfo> listedColumns(JsonNode view) {
    return view.path("columns")
        .valueStream()
        .map(
            column ->
                new ColumnInfo(
                    column.path("name").asText(),
                    column.path("type").asText(),
                    Description.NONE,
                    null))
        .toList();
  }

  /** Returns the folder of the data files, relative to the store. */
  public String dataFolder() {
    String declared = version.dataFolder();
    if (declared != null) {
      return declared;
    }
    // Only a catalog that the API named has no declared folder; it records its own URL.
    return metadata
        .ifKnown()
        .map(known -> known.lake().start().dataPath())
        .flatMap(((HttpStorage) store.storage())::pathOf)
        .orElse(version.metadata().path() + ".files/");
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public String name() {
    return id.name();
  }

  @Override
  public Lake lake(CallContext context) {
    return metadata(context).lake();
  }

  @Override
  public Map<String, Dependency> dependencies(CallContext context) {
    return metadata(context).dependencies();
  }

  @Override
  public Path locate(StoredFile file) {
    return store.storage() instanceof FolderStorage local
        ? local.inside(dataFolder(), file.path())
        : cachedFiles().copyOf(file).path();
  }

  @Override
  public Optional<RemoteFile> remote(StoredFile file) {
    return store.storage() instanceof HttpStorage host
        ? Optional.of(
            new RemoteFile(
                tracker.ref().typed(),
                () -> host.uri(dataFolder() + file.path()),
                file,
                cachedFiles()))
        : Optional.empty();
  }

  @Override
  public List<Path> folders() {
    return List.of(
        store.storage() instanceof FolderStorage local
            ? local.realFolder(dataFolder())
            : folder.dataFolder());
  }

  @Override
  public List<Path> files() {
    return List.of();
  }
}
