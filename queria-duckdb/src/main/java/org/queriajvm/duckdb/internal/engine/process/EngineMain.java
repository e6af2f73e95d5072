package org.queriajvm.duckdb.internal.engine.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.DeepStack;
import org.queriajvm.duckdb.internal.common.sql.DuckDb;
import org.queriajvm.duckdb.internal.common.sql.LocalEngine;
import org.queriajvm.duckdb.internal.common.sql.SqlConnection;
import org.queriajvm.duckdb.internal.engine.process.Wire.Operation;
import org.queriajvm.duckdb.internal.engine.process.Wire.Outcome;

/**
 * The engine process: runs its parent's requests on DuckDB, one at a time. It knows nothing of
 * datasets, tokens or hosts, and ends at once when its standard input does.
 */
public final class EngineMain {
  private final LocalEngine engine = new LocalEngine();
  private final Map<Integer, SqlConnection> connections = new HashMap<>();
  private final DataOutputStream replies =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
  private final Map<Integer, byte[]> unreportedFailures = new HashMap<>();
  private @Nullable SqlConnection running;

  private EngineMain() {}

  public static void main(String[] args) {
    // The driver prints stack traces, which could pass for replies or hold a statement's values.
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    System.setOut(nowhere);
    System.setErr(nowhere);
    DuckDb.forgoFlightRecorder();
    Runtime.getRuntime().addShutdownHook(new Thread(EngineMain::outlastSignal));
    try {
      new EngineMain().serve();
    } catch (IOException e) {
      // The system closes the pipe however the parent ends, also when it is killed.
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  /**
   * Ctrl-C and service managers signal the whole process group, but the parent may want its calls
   * to finish. The closing of the pipe still ends this process.
   */
  private static void outlastSignal() {
    while (true) {
      LockSupport.park();
    }
  }

  /** This thread only reads, so that it sees the pipe close while a statement hangs. */
  private void serve() throws IOException {
    DataInputStream requests = new DataInputStream(System.in);
    Executor worker = Executors.newSingleThreadExecutor(DeepStack.threads());
    while (true) {
      List<@Nullable Object> request = Wire.receive(requests, Integer.MAX_VALUE);
      Operation operation = Operation.valueOf((String) requireNonNull(request.get(0)));
      if (operation == Operation.INTERRUPT) {
        interrupt();
      } else {
        worker.execute(
            () -> reply(operation, (Integer) requireNonNull(request.get(1)), request.get(2)));
      }
    }
  }

  private void reply(Operation operation, int number, @Nullable Object argument) {
    try {
      byte[] earlier = unreportedFailures.remove(number);
      boolean closes = operation == Operation.CLOSE || operation == Operation.DROP;
      byte[] reply = earlier == null || closes ? outcome(operation, number, argument) : earlier;
      if (operation.hasReply()) {
        Wire.send(replies, reply);
        replies.flush();
      } else if (!Arrays.equals(reply, Wire.encode(Outcome.DONE.name(), null))) {
        unreportedFailures.put(number, reply);
      }
    } catch (IOException | RuntimeException | Error e) {
      // The parent reports the end of this process; it would wait for ever for a reply.
      Runtime.getRuntime().halt(1);
    }
  }

  private byte[] outcome(Operation operation, int number, @Nullable Object argument)
      throws IOException {
    byte[] reply;
    try {
      reply = Wire.encode(Outcome.DONE.name(), run(operation, number, argument));
    } catch (SQLException e) {
      reply = Wire.encode(Outcome.SQL_FAILED.name(), String.valueOf(e.getMessage()));
    } catch (QueriaException e) {
      reply = failed(e.code(), e.problem());
    } catch (OutOfMemoryError e) {
      return tooLarge();
    } catch (RuntimeException e) {
      reply = failed(ErrorCode.SQL_ERROR, "DuckDB's driver failed: " + e);
    } finally {
      setRunning(null);
    }
    return reply.length > Wire.LONGEST_REPLY ? tooLarge() : reply;
  }

  private static byte[] tooLarge() throws IOException {
    return failed(
        ErrorCode.LIMIT_EXCEEDED,
        "A row of the result, or the statement's plan, is over the limit of "
            + Wire.LONGEST_REPLY / 1_000_000
            + " MB. Select fewer columns or a part of each long value, or simplify the statement.");
  }

  private static byte[] failed(ErrorCode code, String problem) throws IOException {
    return Wire.encode(Outcome.FAILED.name(), code.name(), problem);
  }

  private @Nullable Object run(Operation operation, int number, @Nullable Object argument)
      throws SQLException {
    return switch (operation) {
      case OPEN -> add(number, engine.open());
      case DUPLICATE -> add(number, use((Integer) requireNonNull(argument)).duplicate());
      case BEGIN_READ_ONLY -> {
        use(number).beginReadOnly();
        yield null;
      }
      case PARSE -> engine.syntaxTree(String.valueOf(argument));
      case EXECUTE -> use(number).execute(String.valueOf(argument));
      case REGISTER_FUNCTIONS -> {
        use(number).registerJavaFunctions();
        yield null;
      }
      case PREPARE -> {
        SqlConnection.Heading heading = use(number).prepare(String.valueOf(argument));
        yield List.of(heading.names(), heading.types());
      }
      case START -> listOf(use(number).start(Wire.list(argument)));
      case NEXT -> listOf(use(number).next());
      case CLOSE, DROP -> {
        Optional.ofNullable(connections.remove(number)).ifPresent(SqlConnection::close);
        yield null;
      }
      case INTERRUPT -> throw new IllegalArgumentException(operation.name());
    };
  }

  private static List<Object> listOf(SqlConnection.Batch batch) {
    return List.of(batch.rows(), batch.size(), batch.last());
  }

  private @Nullable Object add(int number, SqlConnection connection) {
    connections.put(number, connection);
    return null;
  }

  private SqlConnection use(int number) {
    SqlConnection connection = requireNonNull(connections.get(number));
    setRunning(connection);
    return connection;
  }

  private synchronized void setRunning(@Nullable SqlConnection connection) {
    running = connection;
  }

  private synchronized void interrupt() {
    if (running != null) {
      running.interrupt();
    }
  }
}
