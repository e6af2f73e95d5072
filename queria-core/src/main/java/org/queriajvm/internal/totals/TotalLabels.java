package org.queriajvm.internal.totals;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.queriajvm.spi.japan.JapaneseText;

/** What the name or code of a category's member suggests. Arithmetic has the last word. */
public final class TotalLabels {
  /** The weights are in digits of evidence: each makes a coincidence ten times less likely. */
  static final double PLAIN = 4;

  static final double LIKELY = 2;

  private static final Pattern CODE_BEFORE = Pattern.compile("^\\d+[_:.\\- ]*(?=\\D)");
  private static final Pattern SPACES_AND_BRACKETS = Pattern.compile("[\\s【】\\[\\]<>〈〉]");
  private static final Pattern ALL =
      Pattern.compile("(総数|総計|合計|総額|全国計|男女計|年齢計|産業計|全年齢|全産業|(grand)?total)(\\(.*\\))?");
  private static final Pattern SUM = Pattern.compile("計|.*(総数|総計|合計|小計|total)");
  private static final Pattern EVERYWHERE =
      Pattern.compile("全国|([県都道府市区町村]内?)?全[体域]|全[県都道府市区町村]+|全地[域区]|全施設|全校|全店|全社|all|japan|日本");
  private static final Pattern MAYBE_SUM =
      Pattern.compile("0+|.*(?<![会時設統家温推生])計|.*総.*|.*半期|[上下通]期|年間");
  private static final Pattern ROUND_CODE = Pattern.compile("\\d+00");
  private static final Pattern OUTSIDE =
      Pattern.compile(".*(海外|国外|外国|[県都道府市区町村域]外|その他|不詳|不明|other|overseas|unknown).*");
  private static final Pattern SHOWN_AGAIN = Pattern.compile(".*再掲.*");
  private static final Pattern OF_WHICH = Pattern.compile("\\(?(うち|内[):数]|ofwhich).*");
  private static final Pattern FORMER = Pattern.compile("\\(?旧[:)].*");

  /** How a member says that it counts again what others count. */
  enum Restating {
    NO,
    /** 再掲: a part of the whole. */
    SHOWN_AGAIN,
    /** うち: a part of the member before it. */
    OF_WHICH,
    /** 旧：: a former municipality within the one before it. */
    FORMER
  }

  private TotalLabels() {}

  /** Tells whether this label usually stands for all the others, as 総数 and 全国 do. */
  public static boolean isTotal(String label) {
    String bare = bare(label);
    return bare.equals("計") || ALL.matcher(bare).matches() || EVERYWHERE.matcher(bare).matches();
  }

  /** Tells whether a label or code gives any hint of a total. */
  public static boolean mayBeTotal(String label) {
    return weight(List.of(bare(label))) > 0;
  }

  /** Returns a member's labels in the form that the other methods take. */
  static List<String> bare(List<String> labels) {
    return labels.stream().map(TotalLabels::bare).toList();
  }

  private static String bare(String label) {
    String name = CODE_BEFORE.matcher(JapaneseText.normalize(label)).replaceFirst("");
    return SPACES_AND_BRACKETS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  static double weight(List<String> labels) {
    if (any(labels, ALL) || any(labels, SUM)) {
      return PLAIN;
    }
    return any(labels, EVERYWHERE) || any(labels, MAYBE_SUM)
        ? LIKELY
        : any(labels, ROUND_CODE) ? 0.5 : 0;
  }

  static boolean meansAll(List<String> labels) {
    return any(labels, ALL) || any(labels, EVERYWHERE);
  }

  static boolean mayLieOutside(List<String> labels) {
    return any(labels, OUTSIDE);
  }

  static Restating restating(List<String> labels) {
    if (any(labels, SHOWN_AGAIN)) {
      return Restating.SHOWN_AGAIN;
    }
    return any(labels, OF_WHICH)
        ? Restating.OF_WHICH
        : any(labels, FORMER) ? Restating.FORMER : Restating.NO;
  }

  private static boolean any(List<String> labels, Pattern pattern) {
    for (String label : labels) {
      if (pattern.matcher(label).matches()) {
        return true;
      }
    }
    return false;
  }
}
