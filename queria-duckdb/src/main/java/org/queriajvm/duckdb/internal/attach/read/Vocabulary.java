package org.queriajvm.duckdb.internal.attach.read;

import java.util.regex.Pattern;

/** Words by which people mark the parts of a table, in Japanese and in English. */
enum Vocabulary {
  /** What columns are often called. A few people and towns have names that end in 名 too. */
  USUAL_NAME(
      "(?!(椎|海老|桑|玉|\\d+)名$).*(名|名称|名前|コード|番号|住所|所在地|区分|分類|種別|種類|項目|内容|備考|都道府県|市区?町村)([(（_].*)?"
          + "|地域|地区|地方|国|県|店|店舗|支店|部署|部門|商品|品目|科目|産業|年|年度|年次|月|日付|年齢|性別|担当者?"
          + "|(.*[^a-z])?(id|key|.*name|.*code|type|kind|category|title|address|prefecture|email|url|notes?|description)([^a-z].*)?"
          + "|no\\.?|city|country|region|area|shop|store|item|product|year|month|date"),
  CODE_NAME(
      ".*(コード|ｺｰﾄﾞ|番号|符号|郵便|電話|〒|品番|型番|№).*|.*(code|(?-i:[a-z]I[dD])|zip)"
          + "|(.*[^a-z])?(id|no|cd|code|tel|fax|phone|postal|jan|isbn|sku)([^a-z].*)?"),
  DATE_NAME(
      ".*(日付|年月日|日時).*|(.*[^a-z])?date([^a-z].*)?|.*((?-i:[a-z]Date)|birthday|ed_(at|on))"
          + "|(.*(期限|期日|納期|\\p{IsHan}(?<![平休祝曜前当本毎翌昨今明初半終全同末人在来訪対一])\\p{IsHan}?(?<![平休祝曜前当本毎翌昨今初半終全同末人在来訪対一])日))([(（].*)?"),
  GRADE_NAME(".*(等級|評価|評定|成績|ランク|グレード|サイズ|grade|rank|size)"),
  UNIT(
      "[(（\\[【〔<＜].*[)）\\]】〕>＞]|単位.*|[百千万億]*([%％‰円人名件個歳台戸回点本枚日年床所℃㎡㎢]|世帯|[かヶ箇]所|時間|トン|ドル)"
          + "|[kmc]?[gmtl][23²³]?|ha|kwh?|yen|jpy|usd|eur|persons?|people|percent"),
  /** A remark beside a title, which never names a column. */
  CAPTION("[(（【]?(単位|unit)[:：)）].*|.*\\d.*(現在|時点|調べ)[)）]?|/.*コード"),
  /** The first cell of a row such as "Author, Yamada". */
  KEY(
      ".*[:：]|(作成|出力|更新|印刷|発行|集計|調査|対象|抽出|基準)(者|日|日時|期間|年月|条件)|.+(一覧|表|報告書?|の推移|の状況)|件数|期間|単位|author|created|exported|generated"),
  FOOTNOTE(
      "[※＊*].*|[(（【\\[]?(注意?|注記|備考|出典|資料|出所|source|notes?)([0-9０-９]*[)）】\\]:：.．].*|[0-9０-９]+.*)?|(注|資料|出典|出所)[ \u3000].+|お?問い?合わ?せ先.*|#.*|[0-9０-９][)）].+"),
  SENTENCE(".{30,}|.*([。「]|より|による|である|を[除含]).*|以上"),
  /** Labels a total wherever it stands. */
  TOTAL(
      "[^\\p{L}\\p{N}]*(総?[合総小]計(金?額|[(（].*|[:：]?\\d[\\d,]*\\p{IsHan}{1,3}|[a-zＡ-Ｚ]|total)?"
          + "|grandtotal|sub-?total)\\P{L}*"),
  /** Labels a total, unless it is one measure among others that it has nothing to do with. */
  NAMED_TOTAL(".+[合総小]計(金?額|[(（].*)?[】)）>＞\\]]?|.+[ \u3000]集計"),
  /** Labels a total, unless it is a member of a category that comes before its fellows. */
  BARE_TOTAL(
      "[【(（<＜\\[]?((.*([都道府県市区町村郡部課局年月週期]|年度|地域|地方|管内))?計([(（].*)?|totals?|sum)[】)）>＞\\]:：]?"),
  /** Labels a total only where the figures bear it out. Watches, accounts and gauges never do. */
  POSSIBLE_TOTAL(
      "(?!.*(男女|[時会設統推家温圧速]|[温湿速高照濃]度|[雨流]量|[握電]力|体重|万歩|歩数)計$).*(計|total)[】)）]?"
          + "|[合総小]計.{0,3}[数額値量点]|total .+|全(体|社|店|店舗)|all|overall"),
  /** Labels a total where it adds up the shorter periods above it. */
  PERIOD("(\\d+年度?)?(第?[1-4一二三四]四半期|[上下]半?期|[前後通]期|年間|q[1-4]|[1-4]q|h[12])|\\d+[-~〜]\\d+月期"),
  MONTH("(.*年)?\\d+月|\\d{4}[-/]\\d\\d?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"),
  /** Says how many rows a total has. 2号店 and 3丁目 are names. */
  COUNT_OF_ROWS(
      "\\(?[全計]?[0-9]{1,6}(施設|病院|店舗?|支店|拠点|事業[所者]|[かカヶ箇]所|団体|法人|[市区町村]+|[都道府県]+|地[区域]|品目|項目|部[門署]|[件社校園館名人]|[a-z]{3,}s)\\)?"),
  AVERAGE("平均[値点]?|average|mean|avg"),
  /** Labels a line that is worked out from the table, where it follows a total or an average. */
  DERIVED(
      "最[高低大小][値点]?|中央値|標準偏差|(構成比|割合|増減[数率額]?|対?前[年月期](度|同[月期])?[比差]?)([(（].*)?|max|min|median"),
  /** Heads a list of pairs, whose keys look like the names of columns. */
  LIST_OF_KEYS("項目名?|属性|key");

  private static final int LONGEST = 120;
  private static final Pattern SPACE = Pattern.compile("[\\s\u3000]+");

  private final Pattern pattern;

  Vocabulary(String words) {
    pattern = Pattern.compile("(?is)" + words);
  }

  /** Spaces do not count, as labels are spread out to fill their cells: 総　計. */
  boolean has(String text) {
    // The start of a long text tells enough, and bounds the time of a match.
    String start = text.substring(0, Math.min(text.length(), LONGEST));
    return pattern.matcher(start).matches()
        || pattern.matcher(SPACE.matcher(start).replaceAll("")).matches();
  }
}
