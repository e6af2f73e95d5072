package org.queriajvm;

/**
 * A place in a statement.
 *
 * @param line counted from 1
 * @param column counted from 1, in the {@code char}s of {@code lineText}
 * @param lineText the whole line, without its line break
 */
public record SqlPosition(int line, int column, String lineText) {}
