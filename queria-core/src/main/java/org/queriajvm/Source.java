package org.queriajvm;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset that a statement read, for citing it.
 *
 * @param licenses licence ids
 * @param credit a line to show with the data; null when no licence asks for attribution
 */
public record Source(
    String name,
    String version,
    @Nullable String updatedAt,
    List<String> licenses,
    @Nullable String sourceUrl,
    @Nullable String credit) {}
