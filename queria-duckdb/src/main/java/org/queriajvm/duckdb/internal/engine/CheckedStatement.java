package org.queriajvm.duckdb.internal.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.duckdb.internal.guard.Author;
import org.queriajvm.duckdb.internal.guard.StatementText;
import org.queriajvm.duckdb.internal.guard.Syntax;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.parameter.BoundParameters;
import org.queriajvm.spi.TemporaryObject;

/**
 * A statement that has passed the tree check, and whose names have all been found.
 *
 * @param syntax with the values of its parameters as constants
 * @param binding what it reads
 * @param temporaries the analyst's objects that it uses, each after those that it uses
 * @param listed all the members of the datasets that it lists; null unless it lists any
 * @param readsPipe it reads a local file that can be read only once
 */
record CheckedStatement(
    StatementText text,
    Syntax syntax,
    BoundParameters parameters,
    Author author,
    Binding binding,
    List<TemporaryObject> temporaries,
    @Nullable Binding listed,
    boolean readsLocalFiles,
    boolean readsPipe) {
  CheckedStatement with(BoundParameters typed) {
    return new CheckedStatement(
        text, syntax, typed, author, binding, temporaries, listed, readsLocalFiles, readsPipe);
  }

  /** Returns the local paths of the Parquet files that it may read. */
  Stream<Path> dataFiles() {
    return binding.tables().stream()
        .flatMap(
            table ->
                Stream.concat(table.table().dataFiles(), table.table().deleteFiles())
                    .map(table.dataset()::locate));
  }

  /** Returns its SQL, and that of the views and macros that it uses. */
  Stream<String> texts() {
    return Stream.of(
            Stream.of(text.query()),
            binding.definitions().values().stream(),
            temporaries.stream()
                .filter(object -> object.kind() != TemporaryObject.Kind.TABLE)
                .flatMap(
                    object ->
                        Stream.concat(Stream.of(object.query()), object.definition().stream())))
        .flatMap(texts -> texts);
  }

  /** Tells whether the columns can be learnt only by running it. */
  boolean bindsOnce() {
    return syntax.hasOpenPivot() || readsPipe;
  }
}
