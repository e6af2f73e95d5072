package org.queriajvm.internal.search;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A year in a text, Western or of an era.
 *
 * @param digits the Western year
 */
record Year(String digits, int start, int end) {
  private static final Pattern YEAR =
      Pattern.compile("(?:(昭和|平成|令和) ?(元|\\d\\d?)|(?<!\\d)((?:19|20)\\d\\d)(?!\\d))(?: ?年度?)?");
  private static final Map<String, Integer> BEFORE_ERA = Map.of("昭和", 1925, "平成", 1988, "令和", 2018);

  /** Tells whether it is before most statistics begin, so that historical data is wanted. */
  boolean isLongAgo() {
    return digits.compareTo("1970") < 0;
  }

  static @Nullable Year firstIn(String text) {
    Matcher year = YEAR.matcher(text);
    if (!year.find()) {
      return null;
    }
    if (year.group(1) == null) {
      return new Year(year.group(3), year.start(), year.end());
    }
    int count = year.group(2).equals("元") ? 1 : Integer.parseInt(year.group(2));
    return new Year(
        String.valueOf(BEFORE_ERA.getOrDefault(year.group(1), 0) + count),
        year.start(),
        year.end());
  }
}
