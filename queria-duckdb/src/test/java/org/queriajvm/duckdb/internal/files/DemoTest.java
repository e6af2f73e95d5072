package org.queriajvm.duckdb.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.queriajvm.duckdb.internal.files.Tables.columns;
import static org.queriajvm.duckdb.internal.files.Tables.table;
import static org.queriajvm.duckdb.internal.files.Tables.work;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.queriajvm.internal.port.Work;

class DemoTest {
  private static final Map<String, FileDataset> DEMO = new LinkedHashMap<>();

  @TempDir static Path cache;

  @BeforeAll
  static void convert() {
    Work work = work();
    FileSources.demo(cache).forEach(source -> DEMO.put(source.name(), source.current(work)));
    assertThat(work.notes()).isEmpty();
  }

  @Test
  void hasTheColumnsThatTheDocsRelyOn() {
    assertThat(
            DEMO.values().stream()
                .flatMap(
                    dataset ->
                        dataset.info().tables().stream()
                            .map(
                                table ->
                                    dataset.info().name()
                                        + "."
                                        + table.schema()
                                        + "."
                                        + table.name()
                                        + " "
                                        + table.rows()
                                        + ": "
                                        + columns(table))))
        .containsExactly(
            "calendar.main.holidays 219: date DATE|holiday_name VARCHAR",
            "census.pref.population 188: pref_code VARCHAR|prefecture VARCHAR|year BIGINT|population BIGINT",
            "geo.main.capitals 47: lg_code_5 VARCHAR|city VARCHAR|pref_code VARCHAR",
            "geo.main.prefectures 47: pref_code VARCHAR|prefecture VARCHAR|prefecture_en VARCHAR|region VARCHAR|capital VARCHAR|capital_lg_code VARCHAR|lat DOUBLE|lon DOUBLE|geometry GEOMETRY('OGC:CRS84')");
  }

  @Test
  void readsBackFromTheCacheAsItWasBuilt() {
    for (FileSource source : FileSources.demo(cache)) {
      assertThat(source.current(work()))
          .isEqualTo(DEMO.get(source.name()))
          .isSameAs(source.current(work()));
    }
  }
}
