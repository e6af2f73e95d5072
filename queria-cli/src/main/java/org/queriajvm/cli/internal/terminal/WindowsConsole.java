package org.queriajvm.cli.internal.terminal;

import java.util.Optional;
import org.jline.nativ.Kernel32;

/** The console of Windows, which has no {@code /dev/fd} and no {@code stty}. */
final class WindowsConsole {
  private static final int UTF_8_CODE_PAGE = 65001;

  private WindowsConsole() {}

  /** JLine loads its library from the temp folder, which a company's policy may forbid. */
  static boolean isReachable() {
    try {
      return Kernel32.STD_INPUT_HANDLE != 0;
    } catch (LinkageError e) {
      return false;
    }
  }

  /**
   * Makes the console show our output, which it would otherwise read as Shift JIS or the like. The
   * console outlives this process, so its code page is put back.
   */
  static void showUtf8() {
    int before = Kernel32.GetConsoleOutputCP();
    if (before != 0 && before != UTF_8_CODE_PAGE) {
      Kernel32.SetConsoleOutputCP(UTF_8_CODE_PAGE);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Kernel32.SetConsoleOutputCP(before)));
    }
  }

  /** {@code isatty} would say the same of {@code NUL}. */
  static boolean isAt(int descriptor) {
    return Kernel32.GetConsoleMode(handle(descriptor), new int[1]) != 0;
  }

  /** Returns the lines and the columns, as {@code stty size} prints them. */
  static Optional<String> size() {
    Kernel32.CONSOLE_SCREEN_BUFFER_INFO screen = new Kernel32.CONSOLE_SCREEN_BUFFER_INFO();
    return Kernel32.GetConsoleScreenBufferInfo(handle(1), screen) == 0
        ? Optional.empty()
        : Optional.of(screen.windowHeight() + " " + screen.windowWidth());
  }

  /** The standard handles are numbered -10, -11 and -12. */
  private static long handle(int descriptor) {
    return Kernel32.GetStdHandle(Kernel32.STD_INPUT_HANDLE - descriptor);
  }
}
