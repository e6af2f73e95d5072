package org.queriajvm.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When {@code ./queria} builds. A stand-in for Maven installs a program that echoes. */
class CheckoutLauncherIT extends Packaged {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo built >>"$HOME/builds"; echo 'noise on stdout'; cat >/dev/null; sleep 1
      [ ! -e "$HOME/broken" ] || exit 1
      mkdir -p queria-cli/target/queria/bin queria-cli/target/queria/lib; cd queria-cli/target/queria
      printf '#!/bin/sh\\necho "$@"; cat\\n' >bin/queria; chmod +x bin/queria; touch lib/build-id
      """;

  @BeforeEach
  void makeCheckout() throws Exception {
    assertThat(
            Files.writeString(folder("tools").resolve("mvn"), MAVEN).toFile().setExecutable(true))
        .isTrue();
    variables.put("PATH", home.resolve("tools") + ":" + variables.get("PATH"));
    Files.copy(
        CHECKOUT.resolve("queria"),
        folder("work/my checkout").resolve("queria"),
        StandardCopyOption.COPY_ATTRIBUTES);
    shell(
            """
            ln -s 'my checkout/queria' q; cd 'my checkout'
            mkdir -p docs queria-cli/src/main queria-cli/src/test; touch pom.xml queria-cli/pom.xml docs/a.md
            find . -exec touch -t 202001010000 {} +
            """)
        .ok();
  }

  @Test
  void buildsOnceAndKeepsTheBuildOffStdoutAndStdin() throws Exception {
    assertThat(shell("echo input | ./q 'a b'").ok()).isEqualTo("a b\ninput\n");
    assertThat(shell("touch 'my checkout/queria-cli/src/test/ATest.java'; ./q again"))
        .isEqualTo(new Ran(0, "again\n", ""));
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void rebuildsAfterASourceIsAddedOrAPageDeleted() throws Exception {
    shell("./q; touch 'my checkout/queria-cli/src/main/A.java'; ./q; rm my*/docs/a.md; ./q; ./q")
        .ok();
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void severalAtOnceBuildOnce() throws Exception {
    assertThat(shell("./q a & ./q a & ./q a & wait").ok()).isEqualTo("a\na\na\n");
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void aKilledBuildsLockIsTakenOver() throws Exception {
    assertThat(
            shell(
                    "mkdir 'my checkout/queria-cli/target'; ln -s $(sh -c 'echo $$') 'my checkout/queria-cli/target/launcher.lock'; ./q a")
                .ok())
        .isEqualTo("a\n");
  }

  @Test
  void aFailedBuildShowsItsOutputOnStderrAndIsTriedAgain() throws Exception {
    Ran ran = shell("touch ../broken; ./q");
    assertThat(ran.failed(1)).contains("noise on stdout", "The build failed");
    assertThat(ran.out()).isEmpty();
    assertThat(shell("rm ../broken; ./q a").ok()).isEqualTo("a\n");
  }

  private int builds() throws IOException {
    return Files.readAllLines(home.resolve("builds")).size();
  }
}
