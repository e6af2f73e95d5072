package org.queriajvm.duckdb.internal.attach.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures what becomes of the last row of random tables, where it is data and where a total. */
class TotalLinesTest {
  /** The manual's figures are for {@code -Dqueria.tables=5000}. */
  private static final int TABLES = Integer.getInteger("queria.tables", 500);

  private record Shares(double setAside, double inDoubt) {}

  @ParameterizedTest
  @CsvSource({"'', false", "99施設, false", "%d号店, false", "%d施設, true", "第1四半期, true"})
  void dataStays(String label, boolean namesRowsAbove) {
    Shares shares = shares(label, false);
    assertThat(shares.setAside()).isLessThan(0.005);
    assertThat(shares.inDoubt()).isCloseTo(namesRowsAbove ? 1 : 0, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"''", "%d施設", "第1四半期"})
  void aRoundedTotalIsSetAsideOrNamed(String label) {
    Shares shares = shares(label, true);
    assertThat(shares.setAside()).isGreaterThan(0.85);
    assertThat(shares.setAside() + shares.inDoubt()).isGreaterThan(0.96);
  }

  private static Shares shares(String label, boolean total) {
    SplittableRandom random = new SplittableRandom(1);
    int setAside = 0;
    int inDoubt = 0;
    for (int table = 0; table < TABLES; table++) {
      List<Row> rows = table(random, label, total);
      TotalLines lines =
          new TotalLines(new ValueColumns(rows), 0, rows.get(0).end(), column -> false);
      for (Row row : rows) {
        if (lines.isTotal(row, row.number() == rows.size())) {
          setAside++;
        } else if (lines.isInDoubt()) {
          inDoubt++;
        }
      }
    }
    if (System.getProperty("queria.tables") != null) {
      System.out.printf("'%s', total %b: %d aside, %d in doubt%n", label, total, setAside, inDoubt);
    }
    return new Shares((double) setAside / TABLES, (double) inDoubt / TABLES);
  }

  /** Has 2 to 30 months and one more row, in 1 to 3 columns. Each figure is rounded by itself. */
  private static List<Row> table(SplittableRandom random, String label, boolean total) {
    int parts = 2 + random.nextInt(random.nextBoolean() ? 5 : 29);
    int[] kinds = random.ints(1 + random.nextInt(3), 0, 5).toArray();
    double[] sums = new double[kinds.length];
    List<Row> rows = new ArrayList<>();
    for (int row = 1; row <= parts + 1; row++) {
      String[] cells = new String[kinds.length + 1];
      cells[0] = row > parts ? label.formatted(parts) : row + "月";
      for (int i = 0; i < kinds.length; i++) {
        double value = total && row > parts ? sums[i] : draw(random, kinds[i]);
        sums[i] += value;
        cells[i + 1] = Long.toString(Math.round(value) * (kinds[i] == 4 ? 100 : 1));
      }
      rows.add(new Row(row, cells, null));
    }
    return rows;
  }

  private static double draw(SplittableRandom random, int kind) {
    return switch (kind) {
      case 0 -> random.nextDouble(1, 10);
      case 1 -> random.nextDouble(1, 100);
      case 2 -> random.nextDouble(1, 100_000);
      case 3 -> Math.exp(9 + 1.5 * random.nextGaussian());
      default -> random.nextDouble(1, 30);
    };
  }
}
