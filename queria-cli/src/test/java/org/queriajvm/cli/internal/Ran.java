package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

/** What a run left behind. */
record Ran(int status, String out, String err) {
  /** Returns stdout of a run that must have succeeded. */
  String ok() {
    assertThat(status).as("exit status; stderr: %s", err).isZero();
    return out;
  }

  /** Returns stderr of a run that must have ended with this status and no stack trace. */
  String failed(int expected) {
    assertThat(status).as("exit status; stderr: %s", err).isEqualTo(expected);
    assertThat(err).doesNotContain("\tat ");
    return err;
  }
}
