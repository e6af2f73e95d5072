package org.queriajvm.duckdb.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.Json;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.common.sql.SqlRunner;
import org.queriajvm.duckdb.internal.guard.names.Binding;
import org.queriajvm.duckdb.internal.guard.names.Member;
import org.queriajvm.duckdb.internal.lake.LakeColumn;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.spi.text.Lexer;
import org.queriajvm.spi.text.Token;

/**
 * What a statement reads of each table.
 *
 * @param allowsPruning the result depends only on the rows that the scans give, so files that give
 *     none may be left out
 */
public record Reads(Map<Member, List<Scan>> scans, boolean allowsPruning) {
  /** The planner puts in the values of these, and they may have others when the statement runs. */
  private static final Pattern CHANGING_FUNCTION =
      Pattern.compile(
          "now|today|ago|age|(get_)?current_\\w+|transaction_timestamp|txid_current|pg_\\w+_time");

  private static final Pattern CHANGING_KEYWORD =
      Pattern.compile("(current_|local)(date|time|timestamp)");

  /** For a statement that is only planned. */
  public static Reads footersOnly(Binding binding) {
    return ofEachTable(binding, table -> List.of());
  }

  /** Guesses from the words in a statement and its views. */
  public static Reads ofNamedColumns(String sql, Binding binding) {
    Set<String> words =
        Stream.concat(Stream.of(sql), binding.definitions().values().stream())
            .flatMap(text -> Lexer.tokens(text).stream())
            .map(token -> Sql.fold(token.unquoted()))
            .collect(Collectors.toSet());
    return ofEachTable(
        binding,
        table -> {
          List<LakeColumn> named =
              table.columns().stream()
                  .filter(column -> words.contains(Sql.fold(column.name())))
                  .toList();
          return named.isEmpty() ? table.columns() : named;
        });
  }

  /**
   * Asks the planner, in a session whose tables are stand-ins. Not every plan can be serialised.
   */
  public static Optional<Reads> planned(String query, Binding binding, SqlRunner planning)
      throws SQLException {
    String json =
        planning
            .query(
                "SELECT json_serialize_plan("
                    + Sql.text(query)
                    + ", optimize := true, skip_null := true, skip_empty := true)",
                row -> row.getString(1))
            .get(0);
    JsonNode answer;
    try {
      answer = Json.parse(json, "The statement's plan");
    } catch (QueriaException e) {
      return Optional.empty();
    }
    if (answer.path("error").asBoolean(true)) {
      return Optional.empty();
    }
    JsonNode plans = answer.path("plans");
    // A seeded sample depends on how the rows arrive in batches, which pruning changes.
    boolean samples = plans.findValuesAsText("type").contains("LOGICAL_SAMPLE");
    return Optional.of(new Reads(PlanScans.of(plans, binding.tables()), !samples));
  }

  /**
   * Takes this plan of a similar statement as a guess, with {@code fallback} for the tables that it
   * lacks.
   */
  public Reads asGuessOver(Reads fallback) {
    Map<Member, List<Scan>> merged = new HashMap<>(fallback.scans);
    merged.putAll(scans);
    return new Reads(merged, false);
  }

  /** Makes this plan a mere guess if one of the texts that it came from asks for the time. */
  public Reads unlessTimedBy(Stream<String> texts) {
    return texts.anyMatch(Reads::asksForTime) ? new Reads(scans, false) : this;
  }

  private static boolean asksForTime(String sql) {
    List<Token> tokens = Lexer.tokens(sql);
    for (int i = 0; i < tokens.size(); i++) {
      boolean called = i + 1 < tokens.size() && tokens.get(i + 1).is("(");
      String word = Sql.fold(tokens.get(i).unquoted());
      if (CHANGING_KEYWORD.matcher(word).matches()
          || (called && CHANGING_FUNCTION.matcher(word).matches())) {
        return true;
      }
    }
    return false;
  }

  public List<Scan> scansOf(Member table) {
    return scans.getOrDefault(table, List.of());
  }

  private static Reads ofEachTable(Binding binding, Function<LakeTable, List<LakeColumn>> columns) {
    Map<Member, List<Scan>> scans = new HashMap<>();
    binding
        .tables()
        .forEach(table -> scans.put(table, List.of(Scan.of(columns.apply(table.table())))));
    return new Reads(scans, false);
  }
}
