package org.queriajvm.cli.internal.command;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.queriajvm.cli.internal.output.Format;
import org.queriajvm.cli.internal.output.Printer;
import org.queriajvm.cli.internal.output.Result;
import org.queriajvm.cli.internal.terminal.Terminal;

/** Prints tables. */
final class ToStdout extends Delivery {
  private final Format format;
  private final boolean bom;

  ToStdout(Session session, Format format, boolean bom) {
    super(session);
    this.format = format;
    this.bom = bom;
  }

  @Override
  void write(Result result, List<String> notes) {
    Terminal terminal = session.terminal();
    boolean onTerminal = terminal.devices().outputIsTerminal();
    OptionalInt columns =
        onTerminal ? OptionalInt.of(terminal.devices().columns()) : OptionalInt.empty();
    // Waits for the first row, so that a statement which fails there leaves no header behind.
    if (!result.rows().hasNext() || onTerminal) {
      session.endProgress();
    }
    try {
      new Printer(format, bom, columns).print(result, terminal.out(), notes);
    } catch (IOException e) {
      throw terminal.outputFailure(e);
    } finally {
      session.endProgress();
    }
  }
}
