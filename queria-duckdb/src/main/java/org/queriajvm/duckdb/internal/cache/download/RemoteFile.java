package org.queriajvm.duckdb.internal.cache.download;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.cache.CachedFile;
import org.queriajvm.duckdb.internal.cache.VersionFiles;
import org.queriajvm.duckdb.internal.store.StoredFile;
import org.queriajvm.duckdb.internal.store.http.Response;

/** A data or delete file of a remote dataset, and its place in the cache. */
public final class RemoteFile {
  /** Below this size a second request costs more than the bytes that it would spare. */
  private static final long SMALL_FILE = 128 * 1024;

  private final String dataset;
  private final Supplier<URI> uri;
  private final StoredFile stored;
  private final VersionFiles version;
  private final CachedFile cached;

  public RemoteFile(String dataset, Supplier<URI> uri, StoredFile stored, VersionFiles version) {
    this.dataset = dataset;
    this.uri = uri;
    this.stored = stored;
    this.version = version;
    cached = version.copyOf(stored);
  }

  String dataset() {
    return dataset;
  }

  URI uri() {
    return uri.get();
  }

  public StoredFile stored() {
    return stored;
  }

  public CachedFile cached() {
    return cached;
  }

  /** A copy that this login may not read counts as absent. */
  public CachedFile.State state() {
    CachedFile.State state = cached.stateAs(stored);
    return state == CachedFile.State.ABSENT
            || version.pulled()
            || version.folder().mayRead(cached.origin().login())
        ? state
        : CachedFile.State.ABSENT;
  }

  /** Tells whether the copy has the right size and its footer, and this login may read it. */
  public boolean isOpen() {
    return state() != CachedFile.State.ABSENT;
  }

  public boolean isWhole() {
    return state() == CachedFile.State.WHOLE;
  }

  /** Tells whether it is only ever fetched whole. */
  boolean isSmall() {
    return stored.bytes() <= SMALL_FILE;
  }

  /** Returns the origin of the bytes that come with this answer. */
  CachedFile.Origin originOf(Response response) {
    String etag = response.header("ETag");
    // A host marks its ETag as weak when it compresses an answer.
    String validator =
        etag == null
            ? requireNonNullElse(response.header("Last-Modified"), "")
            : etag.replaceFirst("^W/", "");
    return new CachedFile.Origin(validator, version.folder().login());
  }

  /** Only parts need to be told from another file's, so a small public file needs no record. */
  CachedFile.Origin originOfWhole(Response response) {
    return isSmall() ? new CachedFile.Origin("", version.folder().login()) : originOf(response);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RemoteFile file && cached.path().equals(file.cached.path());
  }

  @Override
  public int hashCode() {
    return cached.path().hashCode();
  }

  QueriaException gone() {
    return new QueriaException(
            ErrorCode.NOT_FOUND,
            "The host no longer has the file "
                + stored.path()
                + " of "
                + dataset
                + " (HTTP 404). The dataset may have been"
                + " rebuilt or made private.")
        .withNext(NextStep.Kind.REFRESH.step(), NextStep.Kind.LOG_IN.step());
  }

  QueriaException damaged(String how) {
    return damaged(how, null);
  }

  QueriaException damaged(String how, @Nullable Throwable cause) {
    return new QueriaException(
            ErrorCode.BAD_DATA,
            "The file "
                + stored.path()
                + " of "
                + dataset
                + " "
                + how
                + ". If it stays so, tell its publisher.",
            cause)
        .withNext(NextStep.Kind.REFRESH.step());
  }
}
