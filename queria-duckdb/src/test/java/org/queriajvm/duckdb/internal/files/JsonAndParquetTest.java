package org.queriajvm.duckdb.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.queriajvm.duckdb.internal.sql.Sql;

class JsonAndParquetTest {
  private Folder folder;

  @BeforeEach
  void create(@TempDir Path temp) throws IOException {
    folder = new Folder(temp);
  }

  @Test
  void anArrayAndLinesReadAlike() throws IOException {
    String first =
        "{\"code\": \"13\", \"n\": 1, \"day\": \"1955/1/1\", \"tags\": [\"a\"], \"at\": {\"x\": 1.5}}";
    String second = "{\"n\": 2, \"code\": \"27\", \"day\": null, \"late\": true}";
    folder.write("array.json", "\uFEFF[" + first + ",\r\n" + second + "]");
    folder.write("lines.jsonl", first + "\n\n" + second);
    assertThat(List.of(folder.dump("array"), folder.dump("lines")))
        .containsOnly(
            """
        code VARCHAR|n BIGINT|day DATE|tags VARCHAR[]|at STRUCT(x DOUBLE)|late BOOLEAN
        13|1|1955-01-01|[a]|{'x': 1.5}|NULL
        27|2|NULL|NULL|NULL|true
        """);
  }

  @Test
  void noDigitIsLost() throws IOException {
    folder.write(
        "t.json",
        "[{\"id\": 123456789012345678901234, \"x\": 0.12345678901234567891, \"in\": [123456789012345678901], \"e\": 1e5}]");
    assertThat(folder.dump("t"))
        .isEqualTo(
            """
        id VARCHAR|x DECIMAL(20,20)|in VARCHAR|e DOUBLE
        123456789012345678901234|.12345678901234567891|[123456789012345678901]|100000.0
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"9007199254740993", "1.2345678901234567891e5", "1e-400", "1e999"})
  void anExponentRoundsNoValue(String number) throws IOException {
    folder.write("t.json", "[{\"v\": 1e-7}, {\"v\": " + number + "}]");
    assertThat(folder.dump("t")).isEqualTo("v VARCHAR\n1e-7\n" + number + "\n");
    assertThat(folder.notes("t")).singleElement().asString().contains("v stays text");
  }

  @Test
  void settingsThatParquetWouldIgnoreAreRefused() throws Exception {
    Tables.execute(
        "COPY (SELECT 1 AS code) TO " + Sql.text(folder.path.resolve("t.parquet").toString()));
    folder.set("t", "types: {code: VARCHAR}");
    assertThat(folder.problem("t")).contains("Parquet keeps its own names and types");
  }

  @Test
  void wrappedRowsAreNamedWithTheSettingThatUnwrapsThem() throws IOException {
    folder.write(
        "t.json",
        "{\"ok\": true, \"data\": [{\"a\": 1}, {\"a\": 2}], \"next\": {\"page\": {\"a\": 3}}}");
    assertThat(folder.notes("t")).singleElement().asString().contains("'records: data'");
    folder.set("t", "records: data");
    assertThat(folder.dump("t")).isEqualTo("a BIGINT\n1\n2\n");
    folder.set("t", "records: next.page");
    assertThat(folder.dump("t")).isEqualTo("a BIGINT\n3\n");
    folder.set("t", "records: rows");
    assertThat(folder.problem("t")).contains("no objects under 'rows'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [{"a": 1},         | not valid JSON in line 1
      [{"a": NaN}]       | 'NaN'
      [{"a": 1, "a": 2}] | Duplicate
      [[1, 2]]           | not an object
      []                 | it is empty
      """)
  void badJsonIsRefusedWithItsCause(String text, String cause) throws IOException {
    folder.write("t.json", text);
    assertThat(folder.problem("t")).contains(cause).doesNotContain("Feature");
  }

  @Test
  void parquetKeepsItsOwnTypes() throws Exception {
    Tables.execute(
        "COPY (SELECT '1' AS code, 1.50::DECIMAL(3,2) AS d, [1] AS l) TO "
            + Sql.text(folder.path.resolve("t.parquet").toString()));
    folder.write("bad.parquet", "PAR1 cut short");
    assertThat(folder.dump("t")).isEqualTo("code VARCHAR|d DECIMAL(3,2)|l INTEGER[]\n1|1.50|[1]\n");
    assertThat(folder.problem("bad")).contains("not a Parquet file");
  }
}
