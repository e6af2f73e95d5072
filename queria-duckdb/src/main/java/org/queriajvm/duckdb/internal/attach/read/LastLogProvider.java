package org.queriajvm.duckdb.internal.attach.read;

import org.apache.logging.log4j.simple.SimpleLoggerContextFactory;
import org.apache.logging.log4j.spi.Provider;

/**
 * Apache POI logs through the Log4j API, which complains where it finds no provider. This one gives
 * the API's own fallback and ranks last. A bridge to SLF4J or to the JDK's logging would outrank an
 * embedder's Log4j Core, and take over its logs.
 */
public final class LastLogProvider extends Provider {
  public LastLogProvider() {
    super(0, CURRENT_VERSION, SimpleLoggerContextFactory.class);
  }
}
