package org.queriajvm.internal.search;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Turns a keyword into words, and the words into all the texts that may stand for them. */
final class QueryParser {
  private static final int MOST_WORDS = 48;
  private static final int LONGEST_PHRASE = 5;
  private static final int SHORTEST_SENTENCE = 4;
  private static final int MOST_CORRECTIONS = 4;

  // What a text counts for, where the word as typed counts 1.
  private static final float PHRASE = 1.2f;
  private static final float TRANSLATION = 0.95f;
  private static final float CORRECTION = 0.9f;
  private static final float SYNONYM = 0.7f;
  private static final float ENGLISH_SYNONYM = 0.85f;
  private static final float RELATED = 0.5f;

  /** A row's later English terms often have other meanings too: a plant need not be a factory. */
  private static final float LATER_ENGLISH_SYNONYM = 0.35f;

  /** One kanji is also part of many unrelated words. */
  private static final float SINGLE_KANJI = 0.6f;

  /** "High" alone says little about a high school. */
  private static final float PART_OF_TERM = 0.7f;

  private final Glossary glossary = Glossary.bundled();
  private final Corpus corpus;
  private final List<Word> words = new ArrayList<>();
  private final List<Probe> probes = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private QueryParser(Corpus corpus) {
    this.corpus = corpus;
  }

  /** Takes a keyword that is not blank. */
  static Query parse(String keyword, Corpus corpus) {
    return new QueryParser(corpus).parse(Folding.evenWidth(keyword));
  }

  private Query parse(String keyword) {
    String literal = Folding.foldCaseAndKana(keyword.isBlank() ? keyword : keyword.strip());
    Year year = Year.firstIn(keyword);
    if (year == null) {
      splitIntoWords(keyword);
    } else {
      splitIntoWords(keyword.substring(0, year.start()));
      add(year.digits(), words.size(), words.size() + 1, 1);
      if (year.isLongAgo()) {
        add("歴史", words.size(), words.size() + 1, 1);
      }
      words.add(Word.of(keyword.substring(year.start(), year.end()), Role.QUALIFIER));
      splitIntoWords(keyword.substring(year.end()));
    }
    if (words.size() > MOST_WORDS) {
      words.subList(MOST_WORDS, words.size()).clear();
      probes.clear();
      notes.add("Only the start of this long keyword was used. A few nouns work best.");
    }
    for (int length = 2; length <= LONGEST_PHRASE; length++) {
      for (int from = 0; from + length <= words.size(); from++) {
        addPhrase(from, from + length);
      }
    }
    if (words.stream().allMatch(word -> word.role() == Role.FILLER)) {
      words.clear();
      probes.clear();
      words.add(new Word(keyword, literal, Role.SUBJECT, Word.ALONE));
    } else {
      for (int i = 0; i < words.size(); i++) {
        addWord(i);
      }
    }
    float whole = words.size() > 1 ? PHRASE : 1;
    probes.add(new Probe(literal, 0, words.size(), whole, Probe.Fit.LITERAL));
    add(Folding.squash(keyword), 0, words.size(), whole);
    return new Query(
        literal, words, probes, places, year == null ? null : year.digits(), notes, isSentence());
  }

  private boolean isSentence() {
    int grammar = 0;
    for (Word word : words) {
      // One particle makes only a phrase: 鉄道の時刻表.
      grammar += word.role() != Role.FILLER ? 0 : word.isSpaced() ? 2 : 1;
    }
    return words.size() >= SHORTEST_SENTENCE && grammar > 1;
  }

  private void splitIntoWords(String keyword) {
    int start = 0;
    for (int end = 1; end <= keyword.length(); end++) {
      boolean japanese = Script.of(keyword.charAt(start)).isJapanese();
      if (end == keyword.length() || Script.of(keyword.charAt(end)).isJapanese() != japanese) {
        String run = keyword.substring(start, end);
        if (japanese) {
          addJapanese(run);
        } else {
          for (String part : Folding.nameParts(run)) {
            words.add(Word.of(part, spacedRole(part)));
          }
        }
        start = end;
      }
    }
  }

  private void addJapanese(String run) {
    List<Word> split = JapaneseWords.split(run, glossary, corpus);
    JapaneseTypos.Correction typo =
        words.size() + split.size() > MOST_WORDS ? null : JapaneseTypos.find(split, corpus);
    if (typo != null) {
      noteReading(typo.typed(), Set.of(typo.meant()));
      split = JapaneseWords.split(run.replace(typo.typed(), typo.meant()), glossary, corpus);
    }
    words.addAll(split);
  }

  private void noteReading(String typed, Set<String> meant) {
    notes.add(
        "'" + typed + "' was read as '" + String.join("' or '", meant) + "', which is a guess.");
  }

  private Role spacedRole(String word) {
    if (glossary.isFiller(word)) {
      return Role.FILLER;
    }
    Role role = glossary.role(listedForm(word));
    if (role != null) {
      return role;
    }
    if (Places.listed(word) != null) {
      return Role.PLACE;
    }
    return word.length() == 1 || Character.isDigit(word.charAt(0)) ? Role.QUALIFIER : Role.UNLISTED;
  }

  /** Neighbours that stand together in a description, or are one term, count for more. */
  private void addPhrase(int from, int to) {
    List<String> all = new ArrayList<>();
    List<String> telling = new ArrayList<>();
    for (Word word : words.subList(from, to)) {
      all.add(word.text());
      if (word.role() != Role.FILLER) {
        telling.add(word.text());
      }
    }
    boolean spaced = words.get(from).isSpaced() && words.get(to - 1).isSpaced();
    String phrase = String.join(spaced ? " " : "", all);
    String term = listedForm(phrase);
    Role role = glossary.role(term);
    if (role != null) {
      for (int i = from; i < to; i++) {
        words.set(i, words.get(i).inTerm(role, from));
      }
      addMeanings(term, from, to, PHRASE);
    }
    if (telling.size() > 1 && words.get(from).role() != Role.FILLER) {
      add(phrase, from, to, PHRASE);
      addInflected(String.join("", telling), from, to, PHRASE);
    }
  }

  private void addWord(int at) {
    Word word = words.get(at);
    if (word.role() == Role.FILLER) {
      return;
    }
    String text = word.text();
    String term = listedForm(text);
    float weight = word.isInTerm() ? PART_OF_TERM : 1;
    weight *= word.role() == Role.UNLISTED && text.length() == 1 ? SINGLE_KANJI : 1;
    addInflected(text, at, at + 1, weight);
    if (word.role() == Role.PLACE) {
      addPlace(at);
    } else if (glossary.role(term) != null) {
      addInflected(term, at, at + 1, weight);
      addMeanings(term, at, at + 1, word.isInTerm() ? RELATED : weight);
      addParts(at);
    } else if (word.isSpaced() && word.role() == Role.UNLISTED) {
      probes.add(new Probe(text, at, at + 1, weight, Probe.Fit.PART));
      if (!word.isInTerm() && !corpus.hasWord(text) && !corpus.hasWord(English.singular(text))) {
        addCorrections(at);
      }
    } else if (text.length() > 3 && text.endsWith("ー")) {
      add(text.substring(0, text.length() - 1), at, at + 1, weight);
    } else if (word.role() == Role.UNLISTED && !corpus.contains(text)) {
      addExpansions(at);
    }
  }

  /** A place stands for the tables that name it, and for those with a row for each such place. */
  private void addPlace(int at) {
    Word word = words.get(at);
    Place place =
        word.isSpaced()
            ? Places.listed(word.text())
            : Places.named(word.typed(), 0, word.typed().length());
    if (place != null) {
      places.add(place);
      add(place.shortName(), at, at + 1, TRANSLATION);
      add(place.isPrefecture() ? "都道府県" : "市区町村", at, at + 1, SYNONYM);
      add(place.isPrefecture() ? "県別" : "市町村", at, at + 1, SYNONYM);
    }
  }

  /** A compound that the descriptions do not use may begin or end with a subject that they do. */
  private void addParts(int at) {
    String text = words.get(at).text();
    if (words.get(at).isSpaced() || text.length() < 3 || corpus.contains(text)) {
      return;
    }
    for (int length = 2; length < text.length(); length++) {
      for (String part :
          List.of(text.substring(0, length), text.substring(text.length() - length))) {
        if (Script.of(part.charAt(0)) == Script.KANJI && glossary.role(part) == Role.SUBJECT) {
          add(part, at, at + 1, RELATED);
          addMeanings(part, at, at + 1, SYNONYM);
        }
      }
    }
  }

  private void addExpansions(int at) {
    Set<String> compounds = Abbreviations.expand(words.get(at).text(), corpus);
    for (String compound : compounds) {
      add(compound, at, at + 1, CORRECTION);
    }
    if (!compounds.isEmpty()) {
      noteReading(words.get(at).typed(), compounds);
    }
  }

  private void addCorrections(int at) {
    String typed = words.get(at).text();
    Set<String> candidates = new LinkedHashSet<>(glossary.corrections(typed));
    if (typed.length() > 5 && typed.endsWith("s")) {
      candidates.addAll(glossary.corrections(English.singular(typed)));
    }
    candidates.addAll(corpus.corrections(typed));
    Set<String> used = new LinkedHashSet<>();
    for (String candidate : candidates) {
      if (used.size() < MOST_CORRECTIONS && used.add(listedForm(candidate))) {
        addInflected(candidate, at, at + 1, CORRECTION);
        addMeanings(listedForm(candidate), at, at + 1, CORRECTION);
        addCorrectedPhrases(at, candidate);
      }
    }
    if (!used.isEmpty() && !corpus.contains(typed)) {
      noteReading(typed, used);
    }
  }

  private void addCorrectedPhrases(int at, String correction) {
    Word typed = words.set(at, Word.of(correction, spacedRole(correction)));
    for (int from = Math.max(0, at - 2); from <= at; from++) {
      for (int to = Math.max(at + 1, from + 2); to <= Math.min(words.size(), from + 3); to++) {
        addPhrase(from, to);
      }
    }
    // A guess cannot stand in for a missing subject: "horse racing" is not about houses.
    words.set(at, typed.as(words.get(at).role().isEssential() ? Role.ASPECT : Role.QUALIFIER));
  }

  private void addMeanings(String term, int from, int to, float weight) {
    for (Glossary.Meaning meaning : glossary.meanings(term)) {
      List<String> japanese = meaning.japanese();
      float main = japanese.contains(term) ? SYNONYM : TRANSLATION;
      for (int i = 0; i < japanese.size(); i++) {
        String text = japanese.get(i);
        add(text, from, to, weight * main * (i > 0 && text.length() == 1 ? SINGLE_KANJI : 1));
      }
      for (String text : meaning.related()) {
        add(text, from, to, weight * RELATED * (text.length() == 1 ? SINGLE_KANJI : 1));
      }
      float english = weight * ENGLISH_SYNONYM;
      for (String text : meaning.english()) {
        addInflected(text, from, to, english);
        if (text.indexOf(' ') > 0) {
          addInflected(text.replace(" ", ""), from, to, english);
        }
        english = weight * LATER_ENGLISH_SYNONYM;
      }
    }
  }

  /** Returns the form that the glossary lists, or else the text itself. */
  private String listedForm(String text) {
    for (String form : English.dictionaryForms(text)) {
      if (glossary.role(form) != null) {
        return form;
      }
    }
    return text;
  }

  private void addInflected(String text, int from, int to, float weight) {
    add(text, from, to, weight);
    char last = text.charAt(text.length() - 1);
    if (text.length() > 2 && last >= 'a' && last <= 'z') {
      String singular = English.singular(text);
      add(singular.equals(text) ? English.plural(text) : singular, from, to, weight * TRANSLATION);
    }
  }

  private void add(String text, int from, int to, float weight) {
    for (Probe probe : probes) {
      if (probe.from() == from
          && probe.to() == to
          && probe.weight() >= weight
          && probe.text().equals(text)) {
        return;
      }
    }
    if (!text.isEmpty()) {
      probes.add(new Probe(text, from, to, weight, Probe.Fit.WORD));
    }
  }
}
