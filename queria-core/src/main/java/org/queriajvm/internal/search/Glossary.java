package org.queriajvm.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The terms of glossary.tsv, whose header explains the format. Immutable. */
final class Glossary {
  /** One meaning. Its columns stay unsplit until a query needs them. */
  record Meaning(Role role, String englishColumn, String japaneseColumn, String relatedColumn) {
    List<String> english() {
      return split(englishColumn, ',');
    }

    List<String> japanese() {
      return split(japaneseColumn, ' ');
    }

    List<String> related() {
      return split(relatedColumn, ' ');
    }
  }

  private static final class Bundled {
    static final Glossary GLOSSARY = new Glossary(read());
  }

  private final Map<String, List<Meaning>> meanings = new HashMap<>(4096);
  private final List<String> englishTerms = new ArrayList<>();
  private final Set<String> fillers = new HashSet<>(512);

  private Glossary(String text) {
    Role role = Role.SUBJECT;
    for (String line : split(text, '\n')) {
      if (line.charAt(0) == '[') {
        role = Role.valueOf(line.substring(1, line.indexOf("s]")).toUpperCase(Locale.ROOT));
      } else if (line.charAt(0) != '#') {
        add(role, line);
      }
    }
  }

  static Glossary bundled() {
    return Bundled.GLOSSARY;
  }

  /** Returns the meanings of a folded term or reading, the most telling first. */
  List<Meaning> meanings(String term) {
    return meanings.getOrDefault(term, List.of());
  }

  @Nullable Role role(String term) {
    List<Meaning> found = meanings.get(term);
    return found == null ? null : found.get(0).role();
  }

  /** Takes kana as typed: の is grammar, but ノ is part of a word. */
  boolean isFiller(String word) {
    return fillers.contains(word);
  }

  List<String> englishTerms() {
    return englishTerms;
  }

  private void add(Role role, String line) {
    if (role == Role.FILLER) {
      fillers.addAll(split(line.strip().replace(',', ' '), ' '));
      return;
    }
    String[] columns = Arrays.copyOf(line.split("\t"), 4);
    Meaning meaning = new Meaning(role, columns[0], column(columns[1]), column(columns[2]));
    List<String> terms = meaning.english();
    englishTerms.addAll(terms);
    terms.addAll(meaning.japanese());
    terms.addAll(split(column(columns[3]), ' '));
    List<Meaning> alone = List.of(meaning);
    for (String term : terms) {
      List<Meaning> earlier = meanings.putIfAbsent(term, alone);
      if (earlier != null) {
        List<Meaning> all = new ArrayList<>(earlier);
        all.add(meaning);
        meanings.put(term, all);
      }
    }
  }

  private static String column(@Nullable String text) {
    return text == null ? "" : Folding.foldCaseAndKana(text);
  }

  private static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = text.indexOf(separator, start);
      end = end < 0 ? text.length() : end;
      if (end > start) {
        parts.add(text.substring(start, end));
      }
      start = end + 1;
    }
    return parts;
  }

  private static String read() {
    try (InputStream in = requireNonNull(Glossary.class.getResourceAsStream("glossary.tsv"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
