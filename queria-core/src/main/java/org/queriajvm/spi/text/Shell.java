package org.queriajvm.spi.text;

/** A shell that the user pastes commands into. */
public enum Shell {
  POSIX,
  POWERSHELL;

  public static Shell ofThisSystem() {
    return System.getProperty("os.name").startsWith("Windows") ? POWERSHELL : POSIX;
  }

  /** Spells a word so that the shell passes it on as it is. */
  public String quote(String word) {
    if (this == POSIX) {
      // Z shell expands a word that starts with "=".
      return word.matches("(?!=)[\\w/:=.-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
    // PowerShell takes "--" and "-a:b" for its own, and curly quotes for straight ones.
    return word.matches("--?\\w[\\w-]*|[\\w/][\\w/:=.-]*")
        ? word
        : "'" + word.replaceAll("['‘’‚‛]", "$0$0") + "'";
  }
}
