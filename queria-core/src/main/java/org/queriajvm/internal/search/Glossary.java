package org.queriajvm.internal.search;

import static org.queriajvm.internal.search.BundledText.split;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The terms of glossary.txt, whose header explains the format. A query needs few of its rows, so
 * the file is searched as text and only the rows that are found are split. Safe across threads.
 */
final class Glossary {
  private static final String SEPARATORS = ",|\n";
  private static final int RELATED_COLUMN = 2;

  /** One row. */
  record Meaning(Role role, List<String> english, List<String> japanese, List<String> related) {}

  private static final class Bundled {
    static final Glossary GLOSSARY = new Glossary();
  }

  private final TextIndex rows;
  private final List<Role> roles = new ArrayList<>();
  private final Set<String> fillers = new HashSet<>(1024);

  /** Only terms that were found, and single characters, so that it cannot grow without end. */
  private final Map<String, List<Meaning>> lookedUp = new ConcurrentHashMap<>();

  private Glossary() {
    TextIndex.Builder texts = new TextIndex.Builder();
    Role role = Role.SUBJECT;
    for (String line : BundledText.lines("glossary.txt")) {
      if (line.charAt(0) == '[') {
        role = Role.valueOf(line.substring(1, line.indexOf("s]")).toUpperCase(Locale.ROOT));
      } else {
        texts.add(line);
        roles.add(role);
      }
    }
    rows = texts.build();
    for (String line : BundledText.lines("fillers.txt")) {
      fillers.addAll(split(line, ' '));
    }
  }

  static Glossary bundled() {
    return Bundled.GLOSSARY;
  }

  /** Returns the meanings of a folded term or reading, the most telling first. */
  List<Meaning> meanings(String term) {
    List<Meaning> meanings = lookedUp.get(term);
    if (meanings == null) {
      meanings = find(term);
      if (!meanings.isEmpty() || term.length() == 1) {
        lookedUp.put(term, meanings);
      }
    }
    return meanings;
  }

  @Nullable Role role(String term) {
    List<Meaning> found = meanings(term);
    return found.isEmpty() ? null : found.get(0).role();
  }

  /** Takes kana as typed: の is grammar, but ノ is part of a word. */
  boolean isFiller(String word) {
    return fillers.contains(word);
  }

  /** Returns the terms of which {@code typed} may be a typo. */
  List<String> corrections(String typed) {
    List<String> terms = new ArrayList<>();
    for (String near : rows.nearSpellings(typed)) {
      if (role(near) != null) {
        terms.add(near);
      }
    }
    return terms;
  }

  /** Returns the rows as folded text. */
  TextIndex text() {
    return rows;
  }

  private List<Meaning> find(String term) {
    List<Meaning> meanings = new ArrayList<>();
    String all = rows.all();
    for (int at = rows.first(term); at > 0; at = rows.next(term, at)) {
      if (SEPARATORS.indexOf(all.charAt(at - 1)) >= 0
          && SEPARATORS.indexOf(all.charAt(at + term.length())) >= 0) {
        int start = all.lastIndexOf('\n', at) + 1;
        if (all.substring(start, at).split("\\|", -1).length - 1 != RELATED_COLUMN) {
          String[] columns = (all.substring(start, all.indexOf('\n', at)) + '|').split("\\|", -1);
          meanings.add(
              new Meaning(
                  roles.get(rows.textAt(at)),
                  split(columns[0], ','),
                  split(columns[1], ','),
                  split(columns[RELATED_COLUMN], ',')));
        }
      }
    }
    return meanings;
  }
}
