package org.queriajvm.internal.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.queriajvm.spi.DatasetInfo;
import org.queriajvm.spi.TableInfo;

/**
 * What a table covers, as far as its description tells: where, how finely and when.
 *
 * @param area the only place that it covers; null for the whole country
 */
record TableCoverage(@Nullable Place area, RowUnit grain, @Nullable String period) {
  /** What one row is about. */
  enum RowUnit {
    PREFECTURE,
    /** A grid square or a neighbourhood. */
    FINE,
    OTHER;

    static RowUnit of(String title) {
      if (title.contains("メッシュ") || title.contains("小地域") || title.contains("町丁")) {
        return FINE;
      }
      return title.contains("都道府県") && !title.contains("市") ? PREFECTURE : OTHER;
    }
  }

  // What a match counts for, where one in a national, general table counts 1.
  private static final float THE_PLACE_ASKED = 1.2f;
  private static final float LOCAL = 0.65f;
  private static final float ANOTHER_PLACE = 0.45f;
  private static final float FINE_GRAINED = 0.8f;
  private static final float TOO_COARSE = 0.8f;
  private static final float THE_YEAR_ASKED = 1.1f;
  private static final float OTHER_YEARS = 0.8f;

  static TableCoverage of(DatasetInfo dataset) {
    return new TableCoverage(Places.opening(dataset.description().title()), RowUnit.OTHER, null);
  }

  /** Returns the coverage of a table of the dataset that has this one. */
  TableCoverage narrowedTo(TableInfo table) {
    String title = table.description().title();
    Place own = area != null ? area : Places.opening(title);
    return new TableCoverage(
        own != null ? own : Places.opening(table.description().text()),
        RowUnit.of(title == null ? "" : title),
        table.period());
  }

  /** Prefers the national, general table, unless the query asks for what this one covers. */
  float fit(Query query) {
    return placeFit(query.places()) * grainFit(query.places()) * yearFit(query.year());
  }

  private float placeFit(List<Place> asked) {
    if (area == null) {
      return 1;
    }
    float best = asked.isEmpty() ? LOCAL : ANOTHER_PLACE;
    for (Place place : asked) {
      if (area.covers(place)) {
        return THE_PLACE_ASKED;
      }
      best = place.covers(area) ? LOCAL : best;
    }
    return best;
  }

  private float grainFit(List<Place> asked) {
    boolean municipality = false;
    for (Place place : asked) {
      municipality |= !place.isPrefecture();
    }
    return switch (grain) {
      case PREFECTURE -> municipality ? TOO_COARSE : 1;
      case FINE -> municipality && area != null ? 1 : FINE_GRAINED;
      case OTHER -> 1;
    };
  }

  /** A period's ends begin with their years, and either may be open. */
  private float yearFit(@Nullable String year) {
    if (year == null || period == null) {
      return 1;
    }
    String end = period.substring(period.indexOf('/') + 1);
    boolean begun = period.compareTo(year) <= 0 || period.startsWith(year);
    return begun && (end.isEmpty() || end.compareTo(year) >= 0) ? THE_YEAR_ASKED : OTHER_YEARS;
  }
}
