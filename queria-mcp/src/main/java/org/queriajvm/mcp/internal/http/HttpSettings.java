package org.queriajvm.mcp.internal.http;

import java.net.InetSocketAddress;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens, and whom it lets in.
 *
 * @param host as the user wrote it, in lower case
 * @param remote whether clients may be on other machines: by the address, or through a proxy
 * @param token null if none is asked for
 */
public record HttpSettings(
    String host,
    InetSocketAddress address,
    Set<String> allowedHosts,
    boolean remote,
    @Nullable HttpToken token) {}
