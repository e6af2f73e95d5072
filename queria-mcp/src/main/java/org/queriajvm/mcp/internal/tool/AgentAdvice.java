package org.queriajvm.mcp.internal.tool;

import org.queriajvm.NextStep;
import org.queriajvm.spi.Advice;

/** Words next steps for an agent, which has the tools and can only ask its user for the rest. */
public record AgentAdvice(ShellCommand shell) implements Advice {
  @Override
  public String aboutFile(String stored) {
    return stored.contains("--setting ") || stored.contains("--encoding ")
        ? stored + " Only the user can pass an option, by restarting this server with it."
        : stored;
  }

  @Override
  public String words(NextStep step) {
    String subject = step.subject();
    String sql = shell.of("sql");
    return switch (step.kind()) {
      case RAISE_TIME_LIMIT -> "The user can also run it with `" + sql + "`, or raise --timeout.";
      case RAISE_DOWNLOAD_LIMIT ->
          "The user can also run it with `" + sql + "`, or raise --max-download.";
      case RAISE_MEMORY_LIMIT -> "The user can also raise --max-memory.";
      case READ_ALL_ROWS ->
          "export_result writes all of it to a file, as does: "
              + sql
              + " \"...\" --out result.parquet";
      case NEXT_PAGE -> "For more, repeat this call with cursor set to next_cursor.";
      case RAISE_MAX_ROWS -> "max_rows can be up to 1000.";
      case EXPORT_WITHOUT_LIMIT -> "The user can also run: " + sql + " \"...\" --out FILE";
      case CHOOSE_EXPORT_FOLDER -> "The user can restart this server with another --export-dir.";
      case RUN_LONG_STATEMENT -> "The user can also run it with: " + sql + " --file query.sql";
      case ATTACH_FILES ->
          "To read local files, the user can run `"
              + sql
              + "` in a terminal, or start the server with --attach PATH.";
      case EXPORT_RESULT -> "export_result writes a result to a file.";
      case GIVE_PARAMETER -> "Write the value into the statement.";
      case GIVE_KEYWORD_OR_FILTER -> step.words();
      case LIST_DATASETS -> "list_datasets shows what there is.";
      case LIST_TABLES -> "get_schema lists the tables of " + subject + ".";
      case LIST_VERSIONS ->
          "get_dataset_info with include_history lists the versions of " + subject + ".";
      case PULL_LOCKED -> "The user can keep these with `queria pull --lock " + subject + "`.";
      case COPY_DATASETS -> "The user can copy datasets with `queria pull DATASET --to DIR`.";
      case SHOW_CACHE -> "The user can see what is with `queria cache status`.";
      case CHOOSE_HANDLE ->
          "To choose the handle in SQL, the user can run: "
              + sql
              + " --datasets "
              + shell.quote(subject);
      case LOG_IN -> "The user can run `queria login`, and then restart this server.";
      case LOG_IN_WITH_CODE -> "The user can also run `queria login --no-browser`.";
      case REFRESH -> "The user can restart this server with --refresh.";
      case GO_ONLINE -> "The user can restart this server without --offline.";
      case GO_OFFLINE -> "Started with --offline, this server answers from the cache.";
      case PULL ->
          "The user can keep all of it on this machine with `"
              + shell.of("pull")
              + " "
              + shell.quote(subject)
              + "`.";
      case CLEAR_CACHE ->
          "The user can run `"
              + shell.of("cache clear")
              + (subject.isEmpty() ? "" : " " + shell.quote(subject))
              + "`.";
      case CHECK_STORE -> "The user should check this server's --storage-url.";
      case TRY_DEMO -> "Started with --demo, this server reads built-in datasets.";
    };
  }
}
