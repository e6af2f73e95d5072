package org.queriajvm;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure whose message gives the cause and the next step, fit to show to a user or an agent. */
public final class QueriaException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final transient @Nullable SqlPosition position;

  /** Creates a failure with no underlying cause. */
  public QueriaException(ErrorCode code, String message) {
    this(code, message, null, null);
  }

  /** Creates a failure that wraps another. */
  public QueriaException(ErrorCode code, String message, @Nullable Throwable cause) {
    this(code, message, cause, null);
  }

  /** Creates a failure at a place in the caller's statement. */
  public QueriaException(
      ErrorCode code, String message, @Nullable Throwable cause, @Nullable SqlPosition position) {
    super(message, cause);
    this.code = code;
    this.position = position;
  }

  /** Returns the kind of failure. */
  public ErrorCode code() {
    return code;
  }

  /** Returns the place in the statement, when the failure has one. */
  public Optional<SqlPosition> position() {
    return Optional.ofNullable(position);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
