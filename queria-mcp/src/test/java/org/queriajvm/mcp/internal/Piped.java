package org.queriajvm.mcp.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tests that talk to a process. A read from its pipe cannot be interrupted, hence the thread. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class Piped {
  @TempDir Path home;

  private final List<RunningServer> started = new CopyOnWriteArrayList<>();

  /** Starts a server that is stopped after the test, even one that timed out. */
  RunningServer start(Launch launch) throws IOException {
    RunningServer server = launch.start();
    started.add(server);
    return server;
  }

  @AfterEach
  void stopServers() {
    started.forEach(RunningServer::close);
  }
}
