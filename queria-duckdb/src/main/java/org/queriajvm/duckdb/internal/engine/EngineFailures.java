package org.queriajvm.duckdb.internal.engine;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.sql.DataFault;
import org.queriajvm.duckdb.internal.common.sql.EngineError;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.guard.Refusals;
import org.queriajvm.duckdb.internal.guard.parameter.BoundParameters;
import org.queriajvm.spi.CallContext;

/** Words the engine's failures for whoever wrote the statement. */
final class EngineFailures {
  private static final Pattern UNKNOWN_COLUMN =
      Pattern.compile(
          "(?i)Referenced column \"?(.+?)\"? (?:was )?not found|does not have a column named \"(.+)\"|Column \"(.+)\" (?:does not exist on|in \\w+ list not found)");
  private static final Pattern NEEDS_ATTACHING =
      Pattern.compile(
          "CSV Error on Line: \\d+(?s:.*)\\nInvalid unicode|The CSV Reader does not support the encoding");
  private static final Pattern NEEDS_EXTENSION =
      Pattern.compile(
          "Table with name .*\\.xlsx does not exist|.* but it exists in the \\w+ extension");

  /** DuckDB's advice to change a setting, which no statement here can do. */
  private static final Pattern SETTING_ADVICE =
      Pattern.compile(", or SET \\w+ ?=[^.\\n]*|\\n{1,2}(\\* |Use \")SET \\w+ ?=.*");

  private final NameHints hints;

  EngineFailures(NameHints hints) {
    this.hints = hints;
  }

  private static boolean needsAttaching(EngineError error) {
    return error.is("Missing Extension")
        || (error.is("Catalog") && NEEDS_EXTENSION.matcher(error.message()).lookingAt())
        || (error.is("Invalid Input") && NEEDS_ATTACHING.matcher(error.message()).lookingAt());
  }

  /** {@code attempt} is null if the failure came before any. */
  QueriaException of(SQLException cause, @Nullable StatementAttempt attempt, CallContext context) {
    EngineError error = EngineError.of(cause);
    if (error.is("Out of Memory")) {
      QueriaException failure =
          new QueriaException(
              ErrorCode.LIMIT_EXCEEDED,
              "The statement ran out of memory. Filter or aggregate earlier, select fewer columns, or check the join conditions.",
              cause);
      return attempt != null && attempt.session().hasMemoryLimit()
          ? failure.withNext(NextStep.Kind.RAISE_MEMORY_LIMIT.step())
          : failure;
    }
    if (attempt == null) {
      return new QueriaException(ErrorCode.IO_ERROR, "DuckDB cannot start: " + error, cause);
    }
    String message =
        SETTING_ADVICE
            .matcher(BoundParameters.asWritten(attempt.session().explain(cause)))
            .replaceAll("")
            .strip();
    if (DataFault.of(error, attempt.statement().dataFiles()).isPresent()) {
      return new QueriaException(
          ErrorCode.BAD_DATA,
          "A Parquet file is damaged ("
              + message
              + "). In a copy of a store, delete the dataset's folder and copy it again. If it stays damaged, tell its publisher.",
          cause);
    }
    if (error.is("Permission")) {
      return Refusals.of(
          "Reading outside the datasets",
          Refusals.Cause.OUTSIDE_DATA,
          attempt.statement().author());
    }
    if (attempt.statement().readsLocalFiles() && needsAttaching(error)) {
      return new QueriaException(
              ErrorCode.SQL_ERROR,
              "SQL reads local CSV and JSON in UTF-8, and Parquet. A workbook or another encoding must be"
                  + " attached, and a URL downloaded first. DuckDB said: "
                  + message.lines().findFirst().orElseThrow().replaceFirst("(?<![.!])$", "."),
              cause,
              attempt.position(error))
          .withNext(NextStep.Kind.ATTACH_FILES.step());
    }
    if (error.is("Internal")) {
      message =
          message.lines().findFirst().orElseThrow()
              + ". That is a fault in DuckDB. Select fewer columns to find the one that causes it, and cast that one.";
    }
    if (error.is("Binder") && message.contains("'avg(TIME_NS)'")) {
      message =
          message.lines().findFirst().orElseThrow()
              + "\nCast the column to TIME. For SUMMARIZE, write: SUMMARIZE SELECT * REPLACE (col::TIME AS col) FROM ...";
    }
    Matcher column = UNKNOWN_COLUMN.matcher(message);
    if (error.is("Binder") && column.find()) {
      String typed =
          IntStream.rangeClosed(1, column.groupCount())
              .mapToObj(column::group)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
      String hint = hints.forColumn(typed, attempt.statement().binding(), context);
      message =
          hint.isEmpty()
              ? message
              : message.lines().findFirst().orElseThrow().replaceFirst("(?<![.!])$", ".") + hint;
      if (hint.isEmpty() && attempt.statement().text().query().contains("\"" + typed + "\"")) {
        message += "\nDouble quotes make a name. If it is text, write " + Sql.text(typed) + ".";
      }
    }
    if (error.is("Binder") || error.is("Conversion")) {
      // A column that stayed text, or a header that was mistaken, is the likely cause.
      message =
          String.join(
              "\nNote: ",
              Stream.concat(
                      Stream.of(message),
                      attempt.statement().binding().readingNotes().stream()
                          .map(context.advice()::aboutFile))
                  .toList());
    }
    return new QueriaException(ErrorCode.SQL_ERROR, message, cause, attempt.position(error));
  }
}
