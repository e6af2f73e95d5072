package org.queriajvm.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.docs.DocsAdapters;
import org.queriajvm.duckdb.DuckDbAdapters;
import org.queriajvm.export.ResultWriters;
import org.queriajvm.feedback.FeedbackAdapters;
import org.queriajvm.mcp.internal.call.ResourceReader;
import org.queriajvm.mcp.internal.call.StatementDeadline;
import org.queriajvm.mcp.internal.call.ToolRunner;
import org.queriajvm.mcp.internal.call.WarmUp;
import org.queriajvm.mcp.internal.http.HttpOptions;
import org.queriajvm.mcp.internal.http.HttpSettings;
import org.queriajvm.mcp.internal.http.HttpToken;
import org.queriajvm.mcp.internal.http.JettyServer;
import org.queriajvm.mcp.internal.prompt.Prompts;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import org.queriajvm.mcp.internal.stdio.ServerProcess;
import org.queriajvm.mcp.internal.tool.AgentAdvice;
import org.queriajvm.mcp.internal.tool.Audience;
import org.queriajvm.mcp.internal.tool.Instructions;
import org.queriajvm.mcp.internal.tool.LimitOptions;
import org.queriajvm.mcp.internal.tool.Resources;
import org.queriajvm.mcp.internal.tool.ShellCommand;
import org.queriajvm.mcp.internal.tool.Tools;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Limits;
import org.queriajvm.spi.Option;
import org.queriajvm.usecase.UseCases;
import org.queriajvm.usecase.docs.Manual;
import org.queriajvm.usecase.export.ExportQuota;
import org.queriajvm.usecase.feedback.Feedback;

/**
 * Serves use cases as MCP tools. Beta, like {@link org.queriajvm.spi}. Not safe across threads.
 *
 * <pre>{@code
 * new McpServerBuilder().serveStdio(UseCases.over(catalog, engine), manual, feedback);
 * }</pre>
 */
public final class McpServerBuilder {
  /** What the server does, for a command's help. */
  public static final String DESCRIPTION =
      "Serve the tools to an MCP client over stdio, or over HTTP.";

  /** What the server knows of its store beyond the ports. */
  private record Served(
      Environment environment,
      AgentAdvice advice,
      Audience audience,
      boolean demo,
      Set<String> attached,
      boolean local) {}

  /** A server that lacks only its transport. */
  private record Assembly(UseCases useCases, ServerOffer offer, WarmUp warmUp, boolean local) {
    void serveStdio(PrintStream log) throws IOException, InterruptedException {
      new ServerProcess(useCases, offer, warmUp, local).run(log);
    }

    JettyServer on(HttpSettings settings, LimitOptions limits) {
      return new JettyServer(
          settings,
          useCases,
          offer,
          warmUp,
          DuckDbAdapters.mostStatements(limits.maxMemoryBytes()));
    }
  }

  /** A server that listens for HTTP until it is closed. */
  public static final class HttpEndpoint implements AutoCloseable {
    private final JettyServer server;
    private final Optional<String> token;

    private HttpEndpoint(JettyServer server, Optional<String> token) {
      this.server = server;
      this.token = token;
    }

    /** Returns the URL to give clients, with the port that is in use. */
    public URI uri() {
      return server.uri();
    }

    /** Returns the bearer token that clients must send, unless none is asked for. */
    public Optional<String> token() {
      return token;
    }

    /** Lets running calls finish, and then closes the port and the store. */
    @Override
    public void close() {
      server.close();
    }
  }

  private final HttpOptions httpOptions = new HttpOptions();
  private final LimitOptions limitOptions = new LimitOptions();
  private final PrintStream log =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
  private boolean debug;

  /** Returns the options that limit an agent's calls, whose values this object hears. */
  public List<Option> options() {
    return limitOptions.options();
  }

  /** Returns the options that choose HTTP and who may use it, whose values this object hears. */
  public List<Option> httpOptions() {
    return httpOptions.options();
  }

  /** Checks the limits, and returns the arguments that set them again from any folder. */
  public List<String> arguments(Environment environment) {
    return limitOptions.arguments(environment);
  }

  /** Returns the most time that a statement may take. */
  public Duration timeout() {
    return limitOptions.limits().engineTime();
  }

  /** Returns the URL by which clients would reach it, if the options ask for HTTP. */
  public Optional<URI> url() {
    return httpOptions.url();
  }

  /** Tells whether HTTP clients would have to send a token. */
  public boolean needsToken() {
    return httpOptions.needsToken();
  }

  /** Returns the value of {@code --max-memory}, in bytes. */
  public OptionalLong maxMemoryBytes() {
    return limitOptions.maxMemoryBytes();
  }

  /** Lets HTTP clients reach the server from elsewhere by this name, as through a proxy. */
  public McpServerBuilder allowHost(String name) {
    httpOptions.allowHost(name);
    return this;
  }

  /** Asks HTTP clients for no token, which is allowed on loopback only. */
  public McpServerBuilder noAuth() {
    httpOptions.noAuth(true);
    return this;
  }

  /** Says whether each failed call's stack trace goes to stderr, or only an unforeseen one's. */
  public McpServerBuilder debug(boolean debug) {
    this.debug = debug;
    return this;
  }

  /**
   * Serves on standard input and output, and returns when the input has ended and the pending calls
   * are answered. {@code System.out} is redirected to stderr, and the store is closed as the
   * process exits.
   *
   * @param store is unbuilt, since the server sets its limits, its writers, its export folder and
   *     how its next steps are worded
   */
  public void serveStdio(UseCases.Builder store, Manual manual, Feedback feedback)
      throws IOException, InterruptedException {
    assemble(store, manual, feedback, embedded(false)).serveStdio(log);
  }

  /**
   * Starts to serve Streamable HTTP, and returns at once. The token is that of {@code
   * QUERIA_HTTP_TOKEN}, or else one that is kept in the user's config folder.
   *
   * @param address is {@code [HOST:]PORT}. The host defaults to loopback, and port 0 is any free
   *     one
   * @param store is unbuilt, as for {@link #serveStdio}
   */
  public HttpEndpoint startHttp(
      String address, UseCases.Builder store, Manual manual, Feedback feedback) {
    httpOptions.address(address);
    HttpSettings settings = httpOptions.settings(Environment.ofProcess()).orElseThrow();
    JettyServer server =
        assemble(store, manual, feedback, embedded(settings.remote())).on(settings, limitOptions);
    server.start();
    return new HttpEndpoint(server, Optional.ofNullable(settings.token()).map(HttpToken::value));
  }

  /**
   * Serves the store that the user chose, with the packaged manual and the user's settings: over
   * HTTP until the process is told to end, if {@link #httpOptions} ask for it, or else over stdio.
   */
  public void serve(DuckDbAdapters store) throws IOException, InterruptedException {
    Optional<HttpSettings> http = httpOptions.settings(store.environment());
    FeedbackAdapters account = FeedbackAdapters.of(store.environment(), store.tokenFlag());
    Audience audience =
        http.isPresent() && http.get().remote()
            ? remoteAudience(store.environment(), store.arguments())
            : Audience.LOCAL;
    AgentAdvice advice =
        adviceFor(store.arguments().stream().map(audience::withoutFolders).toList());
    Assembly assembly =
        assemble(
            store.openIsolated(() -> tokenIfReadable(account), limitOptions.maxMemoryBytes()),
            new Manual(DocsAdapters.packaged()),
            new Feedback(
                account.settings(),
                account.sender(store.isOffline()),
                Feedback.FrontEnd.MCP,
                advice,
                store.environment(),
                InstantSource.system()),
            new Served(
                store.environment(),
                advice,
                audience,
                store.isDemo(),
                store.attachments().keySet(),
                !store.isRemote()));
    if (http.isPresent()) {
      assembly.on(http.get(), limitOptions).run(log);
    } else {
      assembly.serveStdio(log);
    }
  }

  private Served embedded(boolean remote) {
    Environment environment = Environment.ofProcess();
    Audience audience = remote ? remoteAudience(environment, List.of()) : Audience.LOCAL;
    return new Served(environment, adviceFor(List.of()), audience, false, Set.of(), false);
  }

  private Audience remoteAudience(Environment environment, List<String> storeArguments) {
    return Audience.remote(environment, limitOptions.exportFolder(environment), storeArguments);
  }

  private static AgentAdvice adviceFor(List<String> storeArguments) {
    return new AgentAdvice(ShellCommand.onThisSystem(storeArguments));
  }

  private Assembly assemble(
      UseCases.Builder store, Manual manual, Feedback feedback, Served served) {
    Limits limits = limitOptions.limits();
    UseCases useCases =
        store
            .limits(limits)
            .advice(served.advice())
            .writer(ResultWriters.create())
            .exportFolder(limitOptions.exportFolder(served.environment()), ExportQuota.DEFAULT)
            .renderer(ResultWriters.chartRenderer())
            .build();
    Tools tools =
        new Tools(
            useCases,
            manual,
            feedback,
            served.advice(),
            served.audience(),
            limitOptions.listingBytes(),
            this::logFailure);
    WarmUp warmUp = new WarmUp(useCases, served.local(), this::logFailure);
    StatementDeadline deadline = new StatementDeadline(limits.engineTime(), warmUp.engineStarted());
    ServerOffer offer =
        new ServerOffer(
            new ToolRunner(tools, deadline),
            new ResourceReader(new Resources(useCases, manual, tools.views())),
            new Prompts(served.attached()),
            Instructions.of(served.demo(), served.attached()));
    return new Assembly(useCases, offer, warmUp, served.local());
  }

  /** A server's exit shows in a client as no more than "failed", so it goes on without the file. */
  private Optional<String> tokenIfReadable(FeedbackAdapters account) {
    try {
      return account.token();
    } catch (QueriaException e) {
      if (e.code() != ErrorCode.IO_ERROR) {
        throw e;
      }
      log.println("warning: " + e.getMessage() + " Going on without a token.");
      return Optional.empty();
    }
  }

  private void logFailure(Throwable failure) {
    if (debug || !(failure instanceof QueriaException)) {
      failure.printStackTrace(log);
    }
  }
}
