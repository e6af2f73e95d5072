package org.queriajvm;

/** Why a call failed. Later releases may add codes. */
public enum ErrorCode {
  /** An argument, option or setting is wrong. */
  INVALID_ARGUMENT,
  /** A dataset, schema, table, column or page does not exist. */
  NOT_FOUND,
  /** The guard refused the statement. */
  REFUSED,
  /** The statement does not parse or bind, or failed while running. */
  SQL_ERROR,
  /** A dataset or platform needs a feature that this client lacks. */
  UNSUPPORTED,
  /** A dataset or file is damaged, withdrawn, unsafe or ambiguous. */
  BAD_DATA,
  /** The host cannot be reached, or the data is not cached and the client is offline. */
  UNAVAILABLE,
  /** The host keeps answering 429. */
  RATE_LIMITED,
  /** The host refused the token, or wants one. */
  UNAUTHORIZED,
  /** A limit on size, time, memory or download was reached. */
  LIMIT_EXCEEDED,
  /** The call was cancelled. */
  CANCELLED,
  /** A local file could not be read or written. */
  IO_ERROR
}
