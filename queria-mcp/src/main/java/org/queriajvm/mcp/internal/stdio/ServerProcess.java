package org.queriajvm.mcp.internal.stdio;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.function.BooleanSupplier;
import org.queriajvm.mcp.internal.call.DaemonThreads;
import org.queriajvm.mcp.internal.call.WarmUp;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import org.queriajvm.usecase.UseCases;

/** Runs the server on the standard streams, for the life of the process. */
public final class ServerProcess {
  private static final long CLOSING_MILLIS = 2_000;

  private final UseCases useCases;
  private final WarmUp warmUp;
  private final StdioServer server;
  private final BooleanSupplier onlySlow;

  /** {@code local} says that the store is on this machine, so that no listing waits for a host. */
  public ServerProcess(UseCases useCases, ServerOffer offer, WarmUp warmUp, boolean local) {
    onlySlow = () -> !warmUp.engineStarted().isDone() || (local && !offer.runner().hasStatements());
    this.useCases = useCases;
    this.warmUp = warmUp;
    server = new StdioServer(offer, System.in, new FileOutputStream(FileDescriptor.out));
  }

  /**
   * Returns when the input has ended. The store is closed as the process exits, also on a signal.
   */
  public void run(PrintStream log) throws IOException, InterruptedException {
    // Whatever a library prints must not be taken for a message.
    System.setOut(log);
    Runtime.getRuntime().addShutdownHook(new Thread(this::closeInTime, "mcp-exit"));
    // Started any sooner, the warm-up would take processor time from the first reply.
    server.serve(warmUp::start, onlySlow);
  }

  private void closeInTime() {
    Thread closer = DaemonThreads.named("mcp-close").newThread(this::close);
    closer.start();
    try {
      closer.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void close() {
    try (useCases) {
      warmUp.cancel();
      server.stop();
      warmUp.awaitEnd();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
