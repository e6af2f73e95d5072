package org.queriajvm.mcp.internal.http;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides from a request's headers alone whether it may go on. */
record AccessRules(HttpSettings settings) {
  private static final Set<String> LOOPBACK_NAMES = Set.of("localhost", "127.0.0.1", "[::1]");
  private static final Pattern IP_ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}|\\[.*]");
  private static final Pattern ORIGIN = Pattern.compile("https?://((\\[.*]|[^:/]+)(?::(\\d+))?)");
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(.+)");
  private static final List<String> PROXY_HEADERS =
      List.of("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP");

  /** Keeps out web pages, also one whose own name has been pointed at this machine. */
  void requireOwnSite(HttpServletRequest request) throws HttpRefusal {
    String host = request.getServerName().toLowerCase(Locale.ROOT);
    if (!isOwnHost(host)) {
      throw new HttpRefusal(
          403,
          "This server does not answer to that Host. Start it with --allow-host and that name.");
    }
    String origin = request.getHeader("Origin");
    if (origin != null && !isOwnOrigin(origin.toLowerCase(Locale.ROOT), host, request)) {
      throw new HttpRefusal(403, "This server takes no requests from pages of another Origin.");
    }
    if (!settings.remote() && isProxied(request)) {
      throw new HttpRefusal(
          403,
          "This server is for its own machine, and the request came through a proxy. Start it with --allow-host and the proxy's name.");
    }
  }

  void requireToken(HttpServletRequest request) throws HttpRefusal {
    HttpToken token = settings.token();
    Matcher given = BEARER.matcher(requireNonNullElse(request.getHeader("Authorization"), ""));
    if (token != null && !(given.matches() && token.is(given.group(1)))) {
      throw new HttpRefusal(
          401,
          "The token is missing or wrong. Send the header 'Authorization: Bearer TOKEN', with the token that the server showed at start.");
    }
  }

  /** A page cannot point a bare address elsewhere, so any will do where the server has several. */
  private boolean isOwnHost(String host) {
    return LOOPBACK_NAMES.contains(host)
        || host.equals(settings.host())
        || settings.allowedHosts().contains(host)
        || (settings.remote() && IP_ADDRESS.matcher(host).matches());
  }

  private boolean isOwnOrigin(String origin, String host, HttpServletRequest request) {
    Matcher parts = ORIGIN.matcher(origin);
    if (!parts.matches()) {
      return false;
    }
    String name = parts.group(2);
    boolean sameHost =
        name.equals(host) || (LOOPBACK_NAMES.contains(name) && LOOPBACK_NAMES.contains(host));
    String port = requireNonNullElse(parts.group(3), "80");
    return settings.allowedHosts().contains(name)
        || (sameHost && port.equals(String.valueOf(request.getServerPort())));
  }

  /**
   * By default, older versions of nginx add no header but speak HTTP/1.0, as no MCP client does.
   */
  private static boolean isProxied(HttpServletRequest request) {
    return request.getProtocol().equals("HTTP/1.0")
        || PROXY_HEADERS.stream().anyMatch(name -> request.getHeader(name) != null);
  }
}
