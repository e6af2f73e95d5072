package org.queriajvm.cli.internal.command;

import org.queriajvm.NextStep;
import org.queriajvm.spi.Advice;

/** Words next steps as commands and flags. */
public final class CommandAdvice implements Advice {
  @Override
  public String aboutFile(String stored) {
    return stored;
  }

  @Override
  public String words(NextStep step) {
    String subject = step.subject();
    return switch (step.kind()) {
      case RAISE_TIME_LIMIT,
          RAISE_DOWNLOAD_LIMIT,
          RAISE_MEMORY_LIMIT,
          RUN_LONG_STATEMENT,
          NEXT_PAGE,
          RAISE_MAX_ROWS,
          EXPORT_WITHOUT_LIMIT,
          CHOOSE_EXPORT_FOLDER ->
          step.words();
      case READ_ALL_ROWS, EXPORT_RESULT -> "To write a file, add --out FILE.";
      case ATTACH_FILES -> "To read a file of yours, add --attach PATH.";
      case GIVE_PARAMETER -> "Add --param " + subject + "=VALUE.";
      case GIVE_KEYWORD_OR_FILTER -> "Give a keyword, --value, --column, --key or --geo.";
      case LIST_DATASETS -> "`queria list` shows what there is.";
      case LIST_TABLES -> "`queria schema " + subject + "` lists its tables.";
      case LIST_VERSIONS -> "`queria history " + subject + "` lists its versions.";
      case PULL_LOCKED -> "`queria pull --lock " + subject + "` keeps these on this machine.";
      case COPY_DATASETS -> "To copy datasets, add --to DIR.";
      case SHOW_CACHE -> "`queria cache status` shows what is.";
      case CHOOSE_HANDLE -> "To choose the handle in SQL, add --datasets '" + subject + "'.";
      case LOG_IN -> "Run `queria login`.";
      case LOG_IN_WITH_CODE -> "Or run `queria login --no-browser`.";
      case REFRESH -> "Try --refresh.";
      case GO_ONLINE -> "Run this once without --offline.";
      case GO_OFFLINE -> "--offline answers from the cache.";
      case PULL -> "`queria pull " + subject + "` keeps all of it on this machine.";
      case CLEAR_CACHE -> "Run `" + ("queria cache clear " + subject).strip() + "`.";
      case CHECK_STORE -> "Check --storage-url.";
      case TRY_DEMO -> "--demo reads built-in datasets, with no store.";
    };
  }
}
