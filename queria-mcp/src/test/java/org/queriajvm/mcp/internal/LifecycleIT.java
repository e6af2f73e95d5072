package org.queriajvm.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.queriajvm.mcp.internal.RunningServer.ENDLESS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleIT extends Piped {
  @Test
  void moreCallsThanRunAtOnceEachGetTheirOwnAnswerFromAColdServer() throws Exception {
    int calls = 150;
    RunningServer server = start(new Launch(home, "--demo"));

    List<Integer> ids = new ArrayList<>();
    for (int i = 0; i < calls; i++) {
      ids.add(server.sendQuery("SELECT count(*) + " + i + " FROM geo.prefectures"));
    }

    for (int i = 0; i < calls; i++) {
      assertThat(server.answer(ids.get(i)).rows()).isEqualTo("[[" + (47 + i) + "]]");
    }
    assertThat(server.finish()).isEmpty();
    assertThat(server.log()).isEmpty();
  }

  @Test
  void slowQueriesHoldUpNoOtherAndCancellingStopsTheEngine() throws Exception {
    RunningServer server = warmServer();
    List<Integer> slow = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      slow.add(server.sendQuery(ENDLESS));
    }
    server.awaitBusy();

    assertThat(server.query("SELECT count(*) FROM geo.prefectures").rows()).isEqualTo("[[47]]");
    assertThat(server.call("search", "{\"keyword\":\"人口\"}").rows()).contains("population");

    for (int id : slow) {
      server.cancel(id);
    }
    server.awaitIdle();
    assertThat(server.finish()).as("answers to cancelled calls").isEmpty();
  }

  @Test
  void aCancellationThatOvertakesItsCallStillStopsIt() throws Exception {
    RunningServer server = warmServer();

    for (int i = 0; i < 100; i++) {
      int id = server.sendQuery(ENDLESS);
      TimeUnit.MICROSECONDS.sleep(i * 100L);
      server.cancel(id);
    }

    server.awaitIdle();
    assertThat(server.query("SELECT 1").rows()).isEqualTo("[[1]]");
    assertThat(server.log()).isEmpty();
  }

  @Test
  void theTimeLimitStopsTheEngine() throws Exception {
    RunningServer server = start(new Launch(home, "--demo", "--timeout", "1"));

    assertThat(server.query(ENDLESS).error()).contains("--timeout");

    server.awaitIdle();
    assertThat(server.query("SELECT 1").rows()).isEqualTo("[[1]]");
  }

  @Test
  void aStatementThatTheEngineCannotInterruptIsStillAnsweredAtTheTimeLimit() throws Exception {
    RunningServer server = start(new Launch(home, "--demo", "--timeout", "1"));

    // One call of a scalar function, which would take hours and little memory.
    assertThat(
            server.query("SELECT levenshtein(repeat('a', 3000000), repeat('b', 3000000))").error())
        .contains("time limit of 1 s");
    assertThat(server.query("SELECT 1").rows()).isEqualTo("[[1]]");
    assertThat(server.finish()).isEmpty();
  }

  @Test
  void atTheEndOfInputPendingCallsAreAnsweredEvenAnEndlessOne() throws Exception {
    RunningServer server = warmServer();
    int endless = server.sendQuery(ENDLESS);
    int slow = server.sendQuery("SELECT max(range) FROM range(100000000)");
    server.write("{\"jsonrpc\":\"2.0\",\"id\":99,\"method\":\"ping\"}".getBytes(UTF_8));

    assertThat(server.finish()).hasSize(3);

    assertThat(server.answer(slow).rows()).isEqualTo("[[99999999]]");
    assertThat(server.answer(endless).error()).contains("shutting down");
    assertThat(server.response(99).has("result")).isTrue();
  }

  @Test
  void theSetUpPagesCheckIsAnsweredOnAMachineThatStalls() throws Exception {
    RunningServer server = start(new Launch(home, "--demo"));
    server.response(server.send("ping", Map.of()));
    int listing = server.send("tools/call", Map.of("name", "list_datasets"));
    server.process().getOutputStream().close();

    String stall = "sleep 0.3; kill -STOP $0; sleep 8; kill -CONT $0";
    new ProcessBuilder("sh", "-c", stall, server.process().pid() + "").start().waitFor();

    assertThat(server.answer(listing).rows()).contains("census");
  }

  @Test
  void anInputThatEndsWhileTheEngineWarmsUpEndsCleanly() throws Exception {
    RunningServer server = start(new Launch(home, "--demo"));
    server.send("initialize", Map.of());

    assertThat(server.finish()).hasSize(1);
    assertThat(server.log()).isEmpty();
  }

  @Test
  void aSignalEndsABusyServerQuietly() throws Exception {
    RunningServer server = warmServer();
    server.sendQuery(ENDLESS);
    server.awaitBusy();

    server.process().toHandle().destroy();

    assertThat(server.process().waitFor()).isEqualTo(143);
    assertThat(server.log()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "--max-bytes, 10",
    "--timeout, 0",
    "--timeout, NaN",
    "--max-download, lots",
    "--max-memory, lots"
  })
  void aBadLimitIsBadUsage(String flag, String value) throws Exception {
    RunningServer server = start(new Launch(home, "--demo", flag, value));

    assertThat(server.process().getInputStream()).isEmpty();
    assertThat(server.process().waitFor()).isEqualTo(2);
    assertThat(server.log()).startsWith("error: ").containsAnyOf(flag, value).hasLineCount(1);
  }

  private RunningServer warmServer() throws IOException, InterruptedException {
    RunningServer server = start(new Launch(home, "--demo"));
    server.query("SELECT count(*) FROM geo.prefectures").payload();
    server.awaitIdle();
    return server;
  }
}
