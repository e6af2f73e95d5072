package org.queriajvm.duckdb.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public files as they were found. The figures are the files' own. */
class PublishedFilesTest {
  private static final Path FILES = Tables.SHARED.resolve("files");
  private static final Pattern PROPOSAL = Pattern.compile("'((encoding|header_row): [^']+)'");

  private Folder folder;

  @BeforeEach
  void create(@TempDir Path temp) throws IOException {
    assumeTrue(Files.isDirectory(FILES));
    folder = new Folder(temp);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      000925835.xlsx | | 1794 | "市区町村名（漢字）" WHERE 団体コード = '011002' | 札幌市
      2311.xlsx | | 18 | 名称 WHERE "NO" = '0000000002' | 国森家住宅
      FEA_hyoujun-20250210024619.csv | encoding: cp932 | 1919 | 廃置分合等施行年月日 + 1 WHERE 標準地域コード = '01100' | 1973-12-02
      c01.csv | encoding: cp932 | 980 | "人口（総数）" WHERE 都道府県名 = '沖縄県' AND "西暦（年）" = 1945 | -
      c03.csv | encoding: cp932 | 17667 | "人口（男）" WHERE 都道府県コード = '01' AND 年齢5歳階級 = '0～4歳' AND "西暦（年）" = 1920 | 190044
      katsushika_tourism.csv | encoding: cp932 | 3 | sum("料金（基本）") WHERE true | 1100
      kyotenbyoinlist20220101.csv | encoding: cp932 | 87 | 病床数 WHERE 二次保健医療圏 = '合計' AND 三次救急 = '26' | 44745
      local_gov_codes.json | | 1965 | name WHERE code = '010006' | 北海道
      localgovjp-utf8.csv | | 1916 | pid + lat WHERE lgcode = '011002' | 44.06208877
      ma030000.csv | encoding: cp932, header_row: [7, 8, 9] | 71 | 死産数_人工死産 WHERE column1 = '01 北海道' | 424
      major_results_2020.xlsx | header_row: [5, 7, 8, 9] | 1965 | concat_ws(' ', "総人口（男女別）_男_（人）", 人口性比) WHERE 地域_都道府県名 = '00_全国' | 61349581 94.68037
      saitama_aed.csv | | 392 | 緯度 WHERE 施設名等 = 'ホテル南郷' | 37.267356
      syukujitsu.csv | encoding: cp932 | 1067 | min("国民の祝日・休日月日") WHERE true | 1955-01-01
      tsukuba_emergency_shelter_20241201.csv | | 11 | 町字ID WHERE 名称 = 'さくら運動公園' | 0270000
      ken_all.zip | encoding: cp932, header_row: none | 124825 | column9 WHERE column3 = '0600042' | 大通西（１～１９丁目）
      utf_ken_all.zip | header_row: none | 124511 | column1 WHERE column3 = '0600042' | 01101
      """)
  void readsAsItIsOrWithTheSettingsThatItsRefusalsPropose(
      String file, String settings, long rows, String query, String answer) throws IOException {
    folder.write(
        "t" + (file.endsWith(".zip") ? ".csv" : file.substring(file.lastIndexOf('.'))),
        content(file));
    List<String> proposed = new ArrayList<>();
    for (String problem = folder.problem("t");
        problem != null && proposed.size() < 3;
        problem = folder.problem("t")) {
      Matcher proposal = PROPOSAL.matcher(problem);
      assertThat(proposal.find()).as(problem).isTrue();
      proposed.add(proposal.group(1));
      folder.set("t", String.join(", ", proposed));
    }
    FileDataset dataset = folder.read();
    assertThat(String.join(", ", proposed)).isEqualTo(Objects.toString(settings, ""));
    assertThat(Tables.table(dataset, "t").rows()).isEqualTo(rows);
    assertThat(Tables.rows("FROM " + Tables.from(dataset, "t") + " SELECT " + query))
        .containsExactly(answer);
  }

  private static byte[] content(String file) throws IOException {
    if (!file.endsWith(".zip")) {
      return Files.readAllBytes(FILES.resolve(file));
    }
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(FILES.resolve(file)))) {
      zip.getNextEntry();
      return zip.readAllBytes();
    }
  }
}
