package org.queriajvm.duckdb.internal.attach.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ServiceLoader;
import org.apache.logging.log4j.spi.Provider;
import org.junit.jupiter.api.Test;

class LastLogProviderTest {
  private static final int PRIORITY_OF_LOG4J_CORE = 10;

  @Test
  void log4jFindsItAndPrefersAnEmbeddersOwn() {
    assertThat(ServiceLoader.load(Provider.class))
        .filteredOn(LastLogProvider.class::isInstance)
        .singleElement()
        .matches(provider -> provider.getPriority() < PRIORITY_OF_LOG4J_CORE);
  }
}
