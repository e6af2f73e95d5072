package org.queriajvm.internal.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A keyword, understood.
 *
 * @param literal the whole keyword, folded
 * @param places those that its words name
 * @param year the first that it names, in four digits
 * @param notes what the user should know of how it was read
 * @param sentence whether it is a sentence, in which an unknown word need not be a subject
 */
record Query(
    String literal,
    List<Word> words,
    List<Probe> probes,
    List<Place> places,
    @Nullable String year,
    List<String> notes,
    boolean sentence) {}
