package org.queriajvm.mcp.internal.http;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Option;

/** The options that serve over HTTP. This class and the settings load nothing of Jetty. */
public final class HttpOptions {
  private static final Pattern ADDRESS =
      Pattern.compile("(?:(\\[[\\p{XDigit}:.]+]|[\\w.-]+):)?(\\d{1,5})");
  private static final Pattern HOST_NAME = Pattern.compile("[\\w.-]+|\\[[\\p{XDigit}:.]+]");
  private static final int HIGHEST_PORT = 65_535;

  private final Set<String> allowedHosts = new LinkedHashSet<>();
  private @Nullable String address;
  private boolean noAuth;

  public List<Option> options() {
    return List.of(
        Option.value(
            "--http",
            "[HOST:]PORT",
            "Serve Streamable HTTP at /mcp, and not stdio. Default host: 127.0.0.1.",
            this::address),
        Option.repeatable(
            "--allow-host",
            "NAME",
            "A name by which clients reach the server from elsewhere, as through a proxy.",
            this::allowHost),
        Option.toggle("--no-auth", "Ask for no bearer token. Only on loopback.", this::noAuth));
  }

  public void address(String address) {
    this.address = address;
  }

  public void allowHost(String name) {
    allowedHosts.add(name.toLowerCase(Locale.ROOT));
  }

  public void noAuth(boolean noAuth) {
    this.noAuth = noAuth;
  }

  /** Checks the values, and finds the token. Returns nothing if HTTP was not asked for. */
  public Optional<HttpSettings> settings(Environment environment) {
    return settings(remote -> noAuth ? null : HttpToken.of(environment, remote));
  }

  public boolean needsToken() {
    return !noAuth;
  }

  /** Checks the values, and returns the URL for a client's configuration. It makes no token. */
  public Optional<URI> url() {
    return settings(remote -> null).map(this::url);
  }

  private URI url(HttpSettings settings) {
    InetSocketAddress bound = settings.address();
    if (bound.getPort() == 0) {
      throw invalid("--http 0 takes another port at each start. Give a fixed port.");
    }
    Optional<String> name = allowedHosts.stream().findFirst();
    // Nothing but a proxy or a tunnel gives a server on loopback another name.
    if (bound.getAddress().isLoopbackAddress() && !name.orElse("localhost").equals("localhost")) {
      return URI.create("https://" + name.orElseThrow() + FrontServlet.PATH);
    }
    String host =
        bound.getAddress().isAnyLocalAddress() ? name.orElse("127.0.0.1") : settings.host();
    return URI.create("http://" + host + ":" + bound.getPort() + FrontServlet.PATH);
  }

  private Optional<HttpSettings> settings(Function<Boolean, @Nullable HttpToken> tokenIfRemote) {
    if (address == null) {
      if (noAuth || !allowedHosts.isEmpty()) {
        throw invalid(
            "--no-auth and --allow-host are for HTTP. Add --http PORT, or leave them out.");
      }
      return Optional.empty();
    }
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
      throw invalid(
          "--http cannot be '%s'. Give a port up to 65535, as in 8080, 0.0.0.0:8080 or [::1]:8080."
              .formatted(address));
    }
    for (String name : allowedHosts) {
      if (!HOST_NAME.matcher(name).matches()) {
        throw invalid(
            "--allow-host cannot be '%s'. Give a bare name, such as mcp.example.com, with no scheme, port or wildcard."
                .formatted(name));
      }
    }
    String host = requireNonNullElse(parts.group(1), "127.0.0.1").toLowerCase(Locale.ROOT);
    InetAddress bound = resolve(host);
    boolean remote = !bound.isLoopbackAddress() || !allowedHosts.isEmpty();
    if (noAuth && remote) {
      throw invalid(
          "--no-auth is for loopback only, and this server could be reached from elsewhere. Leave it out, and give clients the token.");
    }
    return Optional.of(
        new HttpSettings(
            host,
            new InetSocketAddress(bound, Integer.parseInt(parts.group(2))),
            Set.copyOf(allowedHosts),
            remote,
            tokenIfRemote.apply(remote)));
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw invalid(
          "--http names the unknown host '%s'. Give an address of this machine, or 0.0.0.0 for all."
              .formatted(host));
    }
  }

  private static QueriaException invalid(String message) {
    return new QueriaException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
