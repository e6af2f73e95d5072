package org.queriajvm.duckdb.internal.guard;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a checked statement needs.
 *
 * @param listsCatalog it reads {@code information_schema} or the like
 * @param readsLocalFiles only an analyst's can
 * @param spatialFunction an {@code ST_} function that it names and that is not built in
 * @param strings its string constants
 */
public record Findings(
    List<Reference> references,
    boolean listsCatalog,
    boolean readsLocalFiles,
    @Nullable String spatialFunction,
    Set<String> strings) {}
