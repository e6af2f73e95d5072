package org.queriajvm.cli.internal.command;

import java.net.URI;
import java.nio.file.Path;
import org.queriajvm.cli.internal.terminal.Terminal;
import org.queriajvm.feedback.internal.Auth;
import org.queriajvm.feedback.internal.Login;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that get, show and remove the user's token. */
final class AuthCommands {
  private AuthCommands() {}

  @Command(description = "Get a token from Queria, for a higher rate limit and private datasets.")
  static final class LogIn implements Runnable {
    @Option(
        names = "--no-browser",
        description = "Print a link, and ask for the code that it shows.")
    boolean noBrowser;

    private final Session session;

    LogIn(Session session) {
      this.session = session;
    }

    @Override
    public void run() {
      if (session.options().offline()) {
        throw new UsageException("login needs the network, which --offline forbids.");
      }
      Login login = new Login(session.environment());
      Terminal terminal = session.terminal();
      Path config;
      if (noBrowser) {
        terminal.tell("Open this page in any browser:\n  " + login.pageForCode());
        config = login.withCode(terminal.ask("Paste the code that it shows: "));
      } else {
        config = login.withBrowser(page -> open(login, page), Login.PATIENCE);
      }
      terminal.print("Logged in. The token is in " + config);
      noteOverride(session);
    }

    private void open(Login login, URI page) {
      session.terminal().tell("Log in on this page:\n  " + page);
      if (!login.openBrowser(page)) {
        session
            .terminal()
            .tell(
                "No browser could be started. On another machine? Run: queria login --no-browser");
      }
    }
  }

  @Command(description = "Store a token in the config file.")
  static final class SetToken implements Runnable {
    @Parameters(paramLabel = "TOKEN", description = "The token, or - to read it from stdin.")
    String token = "";

    private final Session session;

    SetToken(Session session) {
      this.session = session;
    }

    @Override
    public void run() {
      Terminal terminal = session.terminal();
      String prompt = terminal.devices().inputIsTerminal() ? "Token: " : "";
      Path config = session.auth().setToken(token.equals("-") ? terminal.ask(prompt) : token);
      terminal.print("The token is in " + config);
      noteOverride(session);
    }
  }

  @Command(description = "Show which token is in force, and where it comes from.")
  record Status(Session session) implements Runnable {
    @Override
    public void run() {
      Auth.Status status = session.auth().status();
      String origin = status.origin().label();
      String token;
      if (status.maskedToken() != null) {
        token = status.maskedToken() + " (from " + origin + ")";
      } else if (status.origin() == Auth.Origin.NONE) {
        token = "none (requests are anonymous; to get one, run: queria login)";
      } else {
        token = "none (requests are anonymous, because " + origin + " is empty)";
      }
      session.terminal().print("token: " + token + "\nconfig: " + status.configPath());
    }
  }

  @Command(description = "Remove the stored token.")
  record Clear(Session session) implements Runnable {
    @Override
    public void run() {
      session
          .terminal()
          .print(
              session.auth().clear()
                  ? "Removed the stored token. It stays valid until you revoke it on queria.io."
                  : "No token was stored.");
      noteOverride(session);
    }
  }

  private static void noteOverride(Session session) {
    session
        .auth()
        .override()
        .ifPresent(
            origin ->
                session
                    .terminal()
                    .tell("note: " + origin.label() + " is set, and wins over the config file."));
  }
}
