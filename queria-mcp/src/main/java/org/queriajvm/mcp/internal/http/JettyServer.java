package org.queriajvm.mcp.internal.http;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintStream;
import java.net.URI;
import java.time.Duration;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.ee11.servlet.ServletHolder;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.mcp.internal.call.WarmUp;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import org.queriajvm.usecase.UseCases;

/** Listens for MCP over Streamable HTTP, from its start until it is closed. */
public final class JettyServer {
  /** Each admitted request has a thread. These are for refusals, cancellations and Jetty itself. */
  private static final int SPARE_THREADS = 128;

  private static final int MOST_CONNECTIONS = 4_096;

  /** Longer than proxies keep an unused connection, so that none is closed as they reuse it. */
  private static final Duration IDLE_CONNECTION = Duration.ofSeconds(150);

  /** For a statement that has just begun to reach its time limit, and be answered. */
  private static final Duration BEYOND_TIME_LIMIT = Duration.ofSeconds(5);

  private static final Duration PATIENCE_WHEN_STOPPING = Duration.ofSeconds(1);

  private final HttpSettings settings;
  private final ServerOffer offer;
  private final UseCases useCases;
  private final WarmUp warmUp;
  private final Admissions admissions;
  private final Server server;
  private final ServerConnector connector;

  /** {@code mostStatements} is how many the engine runs at once. */
  public JettyServer(
      HttpSettings settings,
      UseCases useCases,
      ServerOffer offer,
      WarmUp warmUp,
      int mostStatements) {
    admissions = new Admissions(mostStatements);
    this.settings = settings;
    this.useCases = useCases;
    this.offer = offer;
    this.warmUp = warmUp;
    QueuedThreadPool threads = new QueuedThreadPool(Admissions.MOST_REQUESTS + SPARE_THREADS);
    threads.setName("mcp-http");
    server = new Server(threads);

    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    connector = new ServerConnector(server, new HttpConnectionFactory(http));
    connector.setHost(settings.address().getAddress().getHostAddress());
    connector.setPort(settings.address().getPort());
    connector.setAcceptQueueSize(Admissions.MOST_REQUESTS);
    connector.setIdleTimeout(IDLE_CONNECTION.toMillis());
    server.addConnector(connector);
    server.addBean(new NetworkConnectionLimit(MOST_CONNECTIONS, server));

    ServletHolder front = new ServletHolder(new FrontServlet(settings, offer, admissions));
    front.setAsyncSupported(true);
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(front, "/*");
    context.setErrorHandler(JettyServer::sendStatusOnly);
    server.setHandler(context);
    server.setErrorHandler(JettyServer::sendStatusOnly);
  }

  /** Jetty's own page for a malformed request names the exception. */
  private static boolean sendStatusOnly(Request request, Response response, Callback callback) {
    response.getHeaders().put("Content-Type", "text/plain");
    Content.Sink.write(response, true, HttpStatus.getMessage(response.getStatus()), callback);
    return true;
  }

  public void start() {
    try {
      connector.open();
      server.start();
    } catch (Exception e) {
      useCases.close();
      throw new QueriaException(
          ErrorCode.IO_ERROR,
          "Cannot listen on %s:%d: %s. Give another port, or an address of this machine."
              .formatted(
                  settings.host(),
                  settings.address().getPort(),
                  requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
    warmUp.start();
  }

  public URI uri() {
    return URI.create(
        "http://" + settings.host() + ":" + connector.getLocalPort() + FrontServlet.PATH);
  }

  /** Starts, says how to connect, and serves until the process is told to end. */
  public void run(PrintStream log) throws InterruptedException {
    start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "mcp-exit"));
    HttpToken token = settings.token();
    log.println(
        token == null
            ? "Token: none, so any program on this machine can connect"
            : token.announcement());
    if (!settings.address().getAddress().isLoopbackAddress()) {
      log.println(
          "warning: HTTP is not encrypted. Outside a network that you trust, use a TLS proxy.");
    }
    log.println("Serving MCP at " + uri());
    server.join();
  }

  /** Refuses new calls, lets those under way finish within the time limit, and closes the store. */
  public void close() {
    try (useCases) {
      warmUp.cancel();
      admissions.drain(useCases.limits().engineTime().plus(BEYOND_TIME_LIMIT));
      offer
          .runner()
          .abortAll(
              new QueriaException(
                  ErrorCode.CANCELLED,
                  "The server is shutting down, so the call was stopped. Send it again later."),
              PATIENCE_WHEN_STOPPING);
      admissions.drain(PATIENCE_WHEN_STOPPING);
      // A response's last bytes are written after its servlet has returned.
      server.setStopTimeout(PATIENCE_WHEN_STOPPING.toMillis());
      connector.setShutdownIdleTimeout(100);
      server.stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (Exception e) {
      // Jetty has stopped all the same: it only says that some connection was still open.
    }
  }
}
