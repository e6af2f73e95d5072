package org.queriajvm.duckdb.internal.guard.names;

import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.duckdb.internal.common.sql.EngineClock;
import org.queriajvm.duckdb.internal.common.sql.Sql;
import org.queriajvm.duckdb.internal.guard.Author;
import org.queriajvm.duckdb.internal.guard.Findings;
import org.queriajvm.duckdb.internal.guard.Parser;
import org.queriajvm.duckdb.internal.guard.Reference;
import org.queriajvm.duckdb.internal.guard.Refusals;
import org.queriajvm.duckdb.internal.lake.Lake;
import org.queriajvm.duckdb.internal.lake.LakeTable;
import org.queriajvm.duckdb.internal.lake.published.StoredDataset;
import org.queriajvm.spi.CallContext;

/** Finds all that one statement reads, through views, macros and other datasets. */
public final class Resolver {
  private static final int DEEPEST_CHAIN = 100;
  private static final int MOST_DEFINITIONS = 20_000;

  private final Parser parser;
  private final EngineClock clock;
  private final CallContext context;
  private final VersionChoice versions;
  private final Mounts mounts;
  private final NameLookup lookup;
  private final Set<Member> tables = new LinkedHashSet<>();
  private final Map<Member, String> definitions = new LinkedHashMap<>();
  private final Map<List<String>, Member> named = new LinkedHashMap<>();
  private final Set<Member> roots = new LinkedHashSet<>();
  private final Map<Member, Set<Member>> uses = new HashMap<>();
  private final Set<Member> underWay = new HashSet<>();
  private @Nullable String spatialFunction;
  private @Nullable QueriaException failureNamingMember;
  private boolean readsLocalFiles;

  public Resolver(Datasets datasets, Parser parser, EngineClock clock) {
    this(datasets, datasets.versionChoice(clock.context()), parser, clock);
  }

  /** For what is worked out once and shared by all callers, whatever each has locked. */
  public static Resolver ignoringLock(Datasets datasets, Parser parser, EngineClock clock) {
    return new Resolver(
        datasets, new VersionChoice(datasets, null, clock.context()), parser, clock);
  }

  private Resolver(Datasets datasets, VersionChoice versions, Parser parser, EngineClock clock) {
    this.versions = versions;
    this.parser = parser;
    this.clock = clock;
    context = clock.context();
    mounts = new Mounts(datasets, versions, context);
    lookup = new NameLookup(mounts, context);
  }

  /** Takes {@code [handle/]name[@revision] [as alias]}. */
  public Mount attach(String request) {
    return mounts.attach(request);
  }

  /** Mounts a version that is already open. */
  public Mount attach(StoredDataset dataset) {
    return mounts.mount(dataset);
  }

  /** Finds the dataset that a statement would call {@code catalog}. */
  public Mount named(String catalog) {
    return mounts.named(catalog);
  }

  public List<Mount> mounts() {
    return mounts.all();
  }

  public Binding binding() {
    return new Binding(
        mounts.all(),
        new LinkedHashSet<>(tables),
        new LinkedHashMap<>(definitions),
        new LinkedHashMap<>(named),
        spatialFunction,
        new ReadGraph(new LinkedHashSet<>(roots), new HashMap<>(uses)));
  }

  public boolean readsLocalFiles() {
    return readsLocalFiles;
  }

  /** Resolves every name of a checked statement, and locks the versions if that is asked for. */
  public void resolve(Findings statement, Author author) {
    mounts.expect(statement);
    spatialFunction = statement.spatialFunction();
    readsLocalFiles = statement.readsLocalFiles();
    for (Reference name : statement.references()) {
      switch (name.kind()) {
        case TABLE -> resolveTable(name, author);
        case TABLE_MACRO ->
            require(
                macro(name)
                    .orElseThrow(
                        () ->
                            Refusals.of(
                                "The table function " + name.dotted() + "()",
                                Refusals.Cause.TABLE_FUNCTION,
                                author)));
        case FUNCTION -> {
          if (mayBeMacro(name)) {
            macro(name).ifPresent(this::require);
          }
        }
        case CATALOG -> {
          if (!Sql.isReserved(name.path().get(0))) {
            mounts.named(name.path().get(0));
          }
        }
        case COLUMN -> {}
      }
    }
    mounts.notes().forEach(context::note);
    versions.record();
  }

  /** Adds a member and all that it reads. */
  public void require(Member member) {
    context.stopIfCancelled();
    if (underWay.isEmpty()) {
      roots.add(member);
    }
    if (member.source() instanceof LakeTable table) {
      if (table.problem() != null) {
        throw naming(
            member.unreadable(ErrorCode.UNSUPPORTED, context.advice().aboutFile(table.problem())));
      }
      tables.add(member);
    } else if (!definitions.containsKey(member)) {
      define(member);
    }
  }

  private void define(Member member) {
    if (underWay.size() >= DEEPEST_CHAIN
        || definitions.size() >= MOST_DEFINITIONS
        || !underWay.add(member)) {
      throw naming(
          member.unreadable(
              ErrorCode.BAD_DATA, "it is defined through itself, or through too many others"));
    }
    try {
      Definition definition = new Definition(member, parser, lookup, clock);
      String create = definition.create();
      definition.uses().forEach(this::require);
      definitions.put(member, create);
      uses.put(member, definition.uses());
      spatialFunction = spatialFunction == null ? definition.spatialFunction() : spatialFunction;
    } catch (QueriaException e) {
      // Only the outermost is named besides the cause, however long the chain between them.
      throw underWay.size() > 1 && e.equals(failureNamingMember) ? e : naming(member.unreadable(e));
    } finally {
      underWay.remove(member);
    }
  }

  private QueriaException naming(QueriaException failure) {
    failureNamingMember = failure;
    return failure;
  }

  private void resolveTable(Reference name, Author author) {
    if (author == Author.ANALYST && name.path().size() > 1 && isFile(name.dotted())) {
      readsLocalFiles = true;
      return;
    }
    Optional<Member> found;
    try {
      found = lookup.fromStatement(name);
    } catch (QueriaException e) {
      if (isUnknownName(e)) {
        throw new UnknownName(name, null, e);
      }
      throw e;
    }
    Member member = found.orElseThrow(() -> new UnknownName(name, datasetOf(name), null));
    require(member);
    named.put(name.path().stream().map(Sql::fold).toList(), member);
    boolean alone = name.path().size() == 1;
    if (alone
        || (name.path().size() == 2 && !Sql.same(member.source().schema(), NameLookup.MAIN))) {
      // DuckDB looks for dataset.table in main alone, and for a bare name in memory.main, so a view
      // there leads on.
      Member shortcut =
          new Member(
              alone ? new Mount("memory", member.dataset()) : member.mount(),
              new Lake.View(
                  NameLookup.MAIN,
                  alone ? name.last() : member.source().name(),
                  "",
                  List.of(),
                  null,
                  Map.of()));
      definitions.put(
          shortcut, "CREATE VIEW " + shortcut.sqlName() + " AS FROM " + member.sqlName());
    }
  }

  private @Nullable Mount datasetOf(Reference name) {
    return name.path().size() < 2
        ? null
        : mounts.all().stream()
            .filter(mount -> Sql.same(mount.catalog(), name.path().get(0)))
            .findFirst()
            .orElse(null);
  }

  /** {@code t.name.lower()} is a method call, and must not send us looking for a dataset t. */
  private boolean mayBeMacro(Reference name) {
    return name.path().size() > 1
        && !Sql.isReserved(name.path().get(0))
        && !parser.isBuiltInFunction(name.last(), clock);
  }

  private Optional<Member> macro(Reference name) {
    try {
      return lookup.fromStatement(name);
    } catch (QueriaException e) {
      if (isUnknownName(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static boolean isUnknownName(QueriaException failure) {
    return failure.code() == ErrorCode.NOT_FOUND && !VersionFailures.isOne(failure);
  }

  /** DuckDB reads {@code FROM shops.csv} without quotes too. */
  private static boolean isFile(String name) {
    return name.matches("(?i).*\\.(csv|tsv|parquet|json|jsonl|ndjson)(\\.gz|\\.zst)?")
        && new File(name).isFile();
  }
}
