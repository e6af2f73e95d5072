package org.queriajvm.spi;

import java.util.List;
import org.queriajvm.NextStep;
import org.queriajvm.QueriaException;

/** Words next steps for one front end's user. */
@FunctionalInterface
public interface Advice {
  /** For a program that embeds the library. */
  Advice LIBRARY = NextStep::words;

  /** Returns a whole sentence. */
  String words(NextStep step);

  /** Returns {@code text} and a sentence for each step. */
  default String after(String text, List<NextStep> steps) {
    StringBuilder whole = new StringBuilder(text);
    steps.forEach(step -> whole.append(' ').append(words(step)));
    return whole.toString();
  }

  /**
   * Words a message about an attached file for this user. It is stored with the file's conversion,
   * which all front ends share, and spells each setting as the command line's option.
   */
  default String aboutFile(String stored) {
    return stored.replace("--setting ", "the setting ").replace("--encoding ", "the encoding ");
  }

  /** Returns a failure's cause and next steps. */
  default String explain(QueriaException failure) {
    return after(failure.problem(), failure.nextSteps());
  }
}
