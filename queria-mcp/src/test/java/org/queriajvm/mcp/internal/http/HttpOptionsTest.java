package org.queriajvm.mcp.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.spi.Environment;

class HttpOptionsTest {
  @TempDir Path home;
  private final HttpOptions options = new HttpOptions();

  @ParameterizedTest
  @ValueSource(strings = {"", "http://localhost:80", "localhost", ":80", "65536", "::1:80"})
  void aMalformedAddressIsRefusedWithExamples(String address) {
    assertThatThrownBy(() -> settings(address, "")).hasMessageContaining("0.0.0.0:8080");
  }

  @Test
  void noAuthIsForLoopbackOnly() {
    options.noAuth(true);
    assertThat(settings("[::1]:80", "").token()).isNull();
    assertThatThrownBy(() -> settings("0.0.0.0:80", "")).hasMessageContaining("loopback only");
    options.allowHost("mcp.example.com");
    assertThatThrownBy(() -> settings("80", "")).hasMessageContaining("loopback only");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aTokenThatWasMadeIsUsedAgain() {
    String made = settings("80", "").token().value();
    assertThat(made).matches("\\p{XDigit}{64}");
    assertThat(settings("81", "").token().announcement()).contains(made, "http-token-v1");
  }

  @Test
  void aGivenTokenIsNeitherKeptNorShownAndMustBeLongBeyondLoopback() {
    HttpToken token = settings("80", "secret\n").token();
    assertThat(token.is("secret")).isTrue();
    assertThat(token.announcement()).doesNotContain("secret");
    assertThat(home).isEmptyDirectory();
    assertThatThrownBy(() -> settings("0.0.0.0:80", "secret"))
        .hasMessageContaining("16 characters");
  }

  @Test
  void anEmptiedFileLetsNobodyIn() throws IOException {
    settings("80", "");
    Files.writeString(home.resolve(".config/queria/http-token-v1"), "\n");
    assertThatThrownBy(() -> settings("80", "")).hasMessageContaining("Delete it");
  }

  private HttpSettings settings(String address, String token) {
    options.address(address);
    return options
        .settings(new Environment(Map.of("HOME", home.toString(), HttpToken.VARIABLE, token)))
        .orElseThrow();
  }
}
