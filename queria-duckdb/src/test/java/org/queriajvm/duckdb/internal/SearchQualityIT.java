package org.queriajvm.duckdb.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.Queria;
import org.queriajvm.SearchRequest;
import org.queriajvm.duckdb.internal.store.StoreConfig;
import org.queriajvm.duckdb.testing.FolderHost;
import org.queriajvm.spi.Environment;
import org.queriajvm.spi.Limits;

/** Runs the model-labelled sample queries on a catalog like Queria's, through the whole stack. */
class SearchQualityIT {
  private static final Path DATA =
      Path.of(System.getProperty("queria.checkout")).resolveSibling("shared/data/catalog-59");
  private static final int ABSENT = -1;

  @Test
  void findsARelevantTableAndNothingForWhatIsAbsent(@TempDir Path home) throws Exception {
    assumeTrue(Files.exists(DATA), "the shared data is absent");
    Process tar =
        new ProcessBuilder("tar", "xzf", DATA.resolve("store.tar.gz").toString())
            .directory(home.toFile())
            .start();
    assertThat(tar.waitFor()).isZero();
    Map<String, Integer> ranks = new LinkedHashMap<>();
    int empty = 0;
    try (FolderHost host = new FolderHost(home.resolve("store"), Duration.ZERO);
        Queria queria = open(host.url(), home)) {
      awaitDescriptions(queria);
      System.out.printf("first search: %d requests, %d bytes%n", host.requests(), host.bytes());
      assertThat(host.requests()).isLessThanOrEqualTo(620);
      assertThat(host.bytes()).isLessThanOrEqualTo(8_000_000);
      for (JsonNode sample : samples()) {
        String keyword = sample.get("query").asText();
        List<List<Object>> rows =
            queria.search(SearchRequest.builder().keyword(keyword).limit(5).build()).rows();
        if (sample.get("relevant").isEmpty()) {
          empty += rows.isEmpty() ? 1 : 0;
        } else {
          ranks.put(keyword, rank(rows, sample.get("relevant")));
        }
      }
    }
    int first = Collections.frequency(ranks.values(), 0);
    int inFive = ranks.size() - Collections.frequency(ranks.values(), ABSENT);
    System.out.printf(
        "of %d: %d first, %d in five; %d rightly empty%n", ranks.size(), first, inFive, empty);
    assertThat(first).as("%s", ranks).isGreaterThanOrEqualTo(76);
    assertThat(inFive).as("%s", ranks).isGreaterThanOrEqualTo(79);
    assertThat(empty).isGreaterThanOrEqualTo(9);
  }

  /** One search waits only so long, and notes the datasets that it has to do without. */
  private static void awaitDescriptions(Queria queria) {
    SearchRequest request = SearchRequest.builder().keyword("人口").build();
    for (int tries = 1; !queria.search(request).notes().isEmpty(); tries++) {
      assertThat(tries).isLessThan(20);
    }
  }

  private static List<JsonNode> samples() throws IOException {
    return new ObjectMapper()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(Files.readString(DATA.resolve("queries.jsonl")))
        .readAll();
  }

  private static int rank(List<List<Object>> rows, JsonNode relevant) {
    List<String> names = relevant.valueStream().map(JsonNode::asText).toList();
    for (int i = 0; i < rows.size(); i++) {
      List<Object> row = rows.get(i);
      if (names.contains(String.valueOf(row.get(1)))
          || names.contains(row.get(1) + "." + row.get(2) + "." + row.get(3))) {
        return i;
      }
    }
    return ABSENT;
  }

  private static Queria open(String store, Path home) {
    Environment environment = new Environment(Map.of("HOME", home.toString()));
    return Backend.open(
            new StoreConfig(
                store, false, null, false, false, Map.of(), null, List.of(), environment))
        .queria(Limits.DEFAULT);
  }
}
