package org.queriajvm.duckdb.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.queriajvm.Queria;
import org.queriajvm.duckdb.internal.attach.FileSource;
import org.queriajvm.duckdb.internal.attach.FileSources;
import org.queriajvm.duckdb.internal.cache.Cache;
import org.queriajvm.duckdb.internal.cache.DatasetFolder;
import org.queriajvm.duckdb.internal.cache.FactFiles;
import org.queriajvm.duckdb.internal.common.Json;
import org.queriajvm.duckdb.internal.common.sql.Engines;
import org.queriajvm.duckdb.internal.common.sql.LocalEngine;
import org.queriajvm.duckdb.internal.engine.DuckDbEngine;
import org.queriajvm.duckdb.internal.engine.catalog.Describer;
import org.queriajvm.duckdb.internal.engine.catalog.StoreCatalog;
import org.queriajvm.duckdb.internal.engine.process.EnginePool;
import org.queriajvm.duckdb.internal.engine.process.MemoryLimit;
import org.queriajvm.duckdb.internal.engine.pull.LocalCopies;
import org.queriajvm.duckdb.internal.engine.workspace.SpatialExtension;
import org.queriajvm.duckdb.internal.engine.workspace.TimeZones;
import org.queriajvm.duckdb.internal.engine.workspace.Workspaces;
import org.queriajvm.duckdb.internal.guard.Parser;
import org.queriajvm.duckdb.internal.guard.names.Datasets;
import org.queriajvm.duckdb.internal.guard.names.LockFile;
import org.queriajvm.duckdb.internal.lake.published.Store;
import org.queriajvm.duckdb.internal.store.StoreConfig;
import org.queriajvm.spi.Catalog;
import org.queriajvm.spi.DatasetCache;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.FactStore;
import org.queriajvm.spi.Limits;
import org.queriajvm.spi.SqlEngine;
import org.queriajvm.usecase.UseCases;

/** The data ports over one store. Opening it does not start DuckDB. */
public record Backend(Catalog catalog, SqlEngine engine, DatasetCache cache, FactStore facts) {
  /** Runs DuckDB in this process. */
  public static Backend open(StoreConfig config) {
    return open(config, cache -> new LocalEngine());
  }

  /** Runs agents' and publishers' SQL in child processes, by default in half of the memory. */
  public static Backend openIsolated(StoreConfig config, OptionalLong maxMemoryBytes) {
    MemoryLimit limit =
        maxMemoryBytes.isPresent() ? new MemoryLimit(maxMemoryBytes.getAsLong()) : null;
    return open(config, cache -> new EnginePool(cache.scratch(), limit));
  }

  private static Backend open(StoreConfig config, Function<Cache, Engines> enginesFor) {
    Cache cache = new Cache(config.environment().cacheFolder(), config.cacheLimit());
    Engines engines = enginesFor.apply(cache);
    List<FileSource> attached =
        FileSources.attach(
            config.attachments(), config.defaultEncoding(), config.settings(), cache);
    String zone = TimeZones.chosenIn(config.environment());
    Path lock = config.lockFile();
    Datasets datasets =
        new Datasets(
            config.demo() ? null : Store.open(config, cache, engines),
            config.demo() ? FileSources.demo(cache) : List.of(),
            attached,
            zone,
            lock == null ? null : new LockFile(lock, cache.root().resolve("lock-files")));
    Parser parser = new Parser(engines);
    Workspaces workspaces =
        new Workspaces(
            engines,
            cache,
            new SpatialExtension(cache, config.environment(), config.offline()),
            zone);
    Describer describer = new Describer(datasets, parser, workspaces);
    Catalog catalog = new StoreCatalog(datasets, describer);
    return new Backend(
        catalog,
        new DuckDbEngine(datasets, parser, workspaces, describer, catalog),
        new LocalCopies(cache, datasets, parser, workspaces, describer),
        new FactFiles(cache, config.demo() ? "demo" : config.location(), zone));
  }

  /** Loads the libraries that opening any store needs, for a process that has a thread to spare. */
  public static void loadLibraries() {
    Json.prepareToRead(DatasetFolder.Head.class);
    Json.prepareToRead(DatasetInfo.class);
  }

  /** Returns the use cases; closing them closes this backend. */
  public Queria queria(Limits limits) {
    return useCases().limits(limits).build().queria();
  }

  public UseCases.Builder useCases() {
    return UseCases.over(catalog, engine).cache(cache).facts(facts);
  }
}
