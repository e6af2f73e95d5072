package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends InProcess {
  private static final String CITIES =
      "FROM (VALUES ('札幌市', 1973395, 'ｻｯﾎﾟﾛ'), ('Naha', 7, NULL)) t(市, n, kana)";

  @Test
  void tableAlignsFullWidthTextAndNumbers() {
    assertThat(sql("SELECT 市, n, length(kana) AS 長さ FROM (" + CITIES + ")").ok())
        .isEqualTo(
            """
            市     |       n | 長さ
            -------+---------+-----
            札幌市 | 1973395 |    5
            Naha   |       7 | NULL
            """);
  }

  @Test
  void noRowsKeepTheShapeOfEachFormat() {
    String none = "SELECT 'x' AS name, 1 AS n WHERE false";
    assertThat(sql(none).ok()).isEqualTo("name | n\n-----+--\n");
    assertThat(sql(none, "--format", "csv").ok()).isEqualTo("name,n\n");
    assertThat(sql(none, "--format", "json").ok()).isEqualTo("[]\n");
    assertThat(sql(none, "--format", "jsonl").ok()).isEmpty();
    assertThat(sql(none, "--format", "markdown").ok()).isEqualTo("| name | n |\n| --- | ---: |\n");
  }

  @Test
  void tableInAPipeHasOneLineForEachRow() {
    assertThat(sql("SELECT 'a' || chr(10) || 'b' AS text, 1 AS n").ok())
        .isEqualTo("text | n\n-----+--\na\\nb | 1\n");
    assertThat(sql("FROM range(25000)").ok().lines()).hasSize(25_002).endsWith("24999");
  }

  @Test
  void tableOnATerminalWrapsTextAndNeverNumbers() {
    onTerminal = true;
    columns = 30;
    assertThat(
            sql("SELECT 123456789012345 AS n, '国勢調査による都道府県別の人口' || chr(10) || 'by year and by sex' AS text")
                .ok())
        .isEqualTo(
            """
                          n | text
            ----------------+-------------
            123456789012345 | 国勢調査によ
                            | る都道府県別
                            | の人口
                            | by year and
                            | by sex
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json", "jsonl", "markdown"})
  void controlCharactersNeverReachATerminal(String format) {
    onTerminal = true;
    String shown =
        sql("SELECT chr(27) || '[2J' || chr(155) || chr(13) AS \"a\033b\"", "--format", format)
            .ok();
    assertThat(shown).doesNotContain("\033", "\233", "\r").contains("\\u001b[2J\\u009b\\r");
  }

  @Test
  void controlCharactersNeverReachAnErrorMessage() {
    assertThat(sql("SELECT error(chr(27) || '[2J')").failed(1))
        .doesNotContain("\033")
        .contains("\\u001b[2J");
  }

  @Test
  void csvTellsNullFromEmptyTextAndKeepsEveryCharacter() {
    String statement =
        "SELECT NULL AS a, '' AS b, 'x,\"y\"' AS c, chr(13) || chr(27) AS d, [1, 2] AS e, 0.1::FLOAT AS f, '=1+1' AS g";
    assertThat(sql(statement, "--format", "csv").ok())
        .isEqualTo("a,b,c,d,e,f,g\n,\"\",\"x,\"\"y\"\"\",\"\r\033\",\"[1,2]\",0.1,=1+1\n");
  }

  @Test
  void csvForExcelHasAMarkAndNoFormulas() {
    Ran ran =
        sql(
            "SELECT '=1+1' AS \"@a\", -1.50 AS b, '-' AS c, '-12.5' AS d, '-1+cmd' AS e, ' ＝A1' AS f",
            "--format",
            "csv",
            "--bom");
    assertThat(ran.ok())
        .isEqualTo(
            Character.toString(0xfeff) + "'@a,b,c,d,e,f\n'=1+1,-1.50,-,-12.5,'-1+cmd,' ＝A1\n");
    assertThat(ran.err()).contains("(4 cells)");
  }

  @Test
  void jsonFollowsTheValueRules() {
    String statement =
        "SELECT 9007199254740993 AS big, 0.00000001 AS d, 'nan'::DOUBLE AS x, {'a': [1]} AS s FROM range(2)";
    String row =
        "{\"big\":\"9007199254740993\",\"d\":\"0.00000001\",\"x\":\"NaN\",\"s\":{\"a\":[1]}}";
    assertThat(sql(statement, "--format", "json").ok())
        .isEqualTo("[\n" + row + ",\n" + row + "\n]\n");
    assertThat(sql(statement, "--format", "jsonl").ok()).isEqualTo(row + "\n" + row + "\n");
  }

  @Test
  void repeatedNamesAreNumberedAroundRealOnes() {
    assertThat(sql("SELECT 1 AS a, 2 AS a", "--format", "jsonl").ok())
        .isEqualTo("{\"a\":1,\"a_1\":2}\n");
    assertThat(sql("SELECT 1 AS a, 2 AS a, 3 AS a_1", "--format", "jsonl").ok())
        .isEqualTo("{\"a\":1,\"a_2\":2,\"a_1\":3}\n");
  }

  @Test
  void markdownKeepsValuesAsText() {
    assertThat(
            sql(
                    "SELECT 'a|b' || chr(10) || '<i>![x](y)' AS pref_name, 2 AS n",
                    "--format",
                    "markdown")
                .ok())
        .isEqualTo(
            """
            | pref_name | n |
            | --- | ---: |
            | a\\|b<br>\\<i>![x]\\(y) | 2 |
            """);
  }
}
