package org.queriajvm.internal.search;

import java.util.List;

/**
 * A keyword, understood.
 *
 * @param literal the whole keyword, folded
 * @param notes what the user should know of how it was read
 */
record Query(String literal, List<Word> words, List<Probe> probes, List<String> notes) {}
