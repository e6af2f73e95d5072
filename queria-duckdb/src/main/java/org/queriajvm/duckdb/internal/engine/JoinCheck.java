package org.queriajvm.duckdb.internal.engine;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.dataset.Dataset;
import org.queriajvm.duckdb.internal.dataset.StoredDataset;
import org.queriajvm.duckdb.internal.describe.Describer;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.sql.Sql;
import org.queriajvm.internal.model.TableInfo;
import org.queriajvm.internal.port.Work;
import org.queriajvm.internal.service.SqlNames;

/** Notes a join between codes of different lengths, which matches nothing and says nothing. */
final class JoinCheck {
  private static final int SAMPLE_ROWS = 50_000;
  private static final int MOST_PAIRS = 8;
  private static final int REMEMBERED = 10_000;

  /** The lengths of a column's codes. */
  private record Digits(long least, long most) {
    boolean isShorterThan(Digits other) {
      return most < other.least;
    }

    @Override
    public String toString() {
      return least == most ? least + "-digit" : least + "- to " + most + "-digit";
    }
  }

  /** {@code digits} is null for a column without codes. */
  private record Sample(@Nullable Digits digits) {}

  private final Describer describer;
  private final Map<String, Sample> sampled = new ConcurrentHashMap<>();

  JoinCheck(Describer describer) {
    this.describer = describer;
  }

  /** {@code firstRow} runs a query under the statement's own limits. */
  void note(Checked statement, Function<String, List<@Nullable Object>> firstRow, Work work) {
    if (statement.binding().named().isEmpty()) {
      return;
    }
    try {
      JoinedColumns.of(
              statement,
              table -> describer.table(table, work).map(TableInfo::columns).orElse(List.of()))
          .stream()
          .filter(pair -> pair.left().column().key() != null || pair.right().column().key() != null)
          .filter(pair -> !catalogShowsOneLength(pair))
          .limit(MOST_PAIRS)
          .forEach(pair -> compare(pair, firstRow, work).ifPresent(work::note));
    } catch (QueriaException e) {
      // The statement has its answer; a sample that cannot be had must not take it away.
      work.stopIfCancelled();
    }
  }

  private Optional<String> compare(
      JoinedColumns.Pair pair, Function<String, List<@Nullable Object>> firstRow, Work work) {
    Digits left = sample(pair.left(), firstRow, work).digits();
    Digits right = left == null ? null : sample(pair.right(), firstRow, work).digits();
    if (left == null || right == null) {
      return Optional.empty();
    }
    return left.isShorterThan(right)
        ? advice(pair.left(), left, pair.right(), right)
        : right.isShorterThan(left)
            ? advice(pair.right(), right, pair.left(), left)
            : Optional.empty();
  }

  private static Optional<String> advice(
      JoinedColumns.Origin shorter, Digits few, JoinedColumns.Origin longer, Digits many) {
    // A number has lost its leading zero, and text that is compared with it loses its own.
    boolean numeric = !isText(shorter) || !isText(longer);
    String shortName = SqlNames.of(shorter.column().name());
    String longName = SqlNames.of(longer.column().name());
    String fix =
        numeric
            ? "lpad("
                + longName
                + "::VARCHAR, "
                + many.most()
                + ", '0')[:"
                + few.most()
                + "] = lpad("
                + shortName
                + "::VARCHAR, "
                + few.most()
                + ", '0')"
            : "left(" + longName + ", " + few.most() + ") = " + shortName;
    String why =
        few.most() == 5 && many.most() == 6
            ? " The sixth digit of a municipality code is a check digit."
            : "";
    return Optional.of(
        "The join compares "
            + few
            + " codes ("
            + shorter
            + ") with "
            + many
            + " codes ("
            + longer
            + "), so it matches "
            + (numeric ? "few rows, and wrong ones." : "nothing.")
            + why
            + " Join on "
            + fix
            + ", or on a column of the same length.");
  }

  private Sample sample(
      JoinedColumns.Origin origin, Function<String, List<@Nullable Object>> firstRow, Work work) {
    Dataset dataset = origin.table().dataset();
    String key = dataset.key() + " " + origin;
    Sample known = sampled.get(key);
    if (known != null) {
      return known;
    }
    Sample sample =
        dataset instanceof StoredDataset stored
            ? stored
                .indexed(origin.toString(), Sample.class)
                .get(work, () -> measure(origin, firstRow))
            : measure(origin, firstRow);
    if (sampled.size() >= REMEMBERED) {
      sampled.clear();
    }
    sampled.put(key, sample);
    return sample;
  }

  private static Sample measure(
      JoinedColumns.Origin origin, Function<String, List<@Nullable Object>> firstRow) {
    List<@Nullable Object> row =
        firstRow.apply(
            "SELECT min(length(code)), max(length(code)) FROM (SELECT "
                + Sql.name(origin.column().name())
                + "::VARCHAR AS code FROM "
                + origin.table().sqlName()
                + " LIMIT "
                + SAMPLE_ROWS
                + ") WHERE code ~ '[0-9]+'");
    return new Sample(
        row.get(0) instanceof Long least && row.get(1) instanceof Long most
            ? new Digits(least, most)
            : null);
  }

  /** The catalog's least and greatest values are real codes, and cost nothing to look at. */
  private static boolean catalogShowsOneLength(JoinedColumns.Pair pair) {
    return !Collections.disjoint(boundLengths(pair.left()), boundLengths(pair.right()));
  }

  private static Set<Integer> boundLengths(JoinedColumns.Origin origin) {
    if (!(origin.table().source() instanceof LakeTable table)) {
      return Set.of();
    }
    return table.columns().stream()
        .filter(column -> column.name().equals(origin.column().name()))
        .flatMap(column -> table.files().stream().map(file -> file.bounds().get(column.id())))
        .filter(Objects::nonNull)
        .map(bounds -> bounds.max().length())
        .collect(Collectors.toSet());
  }

  private static boolean isText(JoinedColumns.Origin origin) {
    return origin.column().type().equals("VARCHAR");
  }
}
