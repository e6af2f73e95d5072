package org.queriajvm.duckdb.internal.engine.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class MemoryMeterIT {
  @Test
  void measuresThisProcess() {
    long pid = ProcessHandle.current().pid();
    assertThat(MemoryMeter.ofThisSystem().of(List.of(pid)).get(pid))
        .isBetween(10_000_000L, 50_000_000_000L);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void psAgreesWithProc() {
    assumeTrue(Files.exists(Path.of("/bin/ps")));
    long pid = ProcessHandle.current().pid();
    List<Long> pids = List.of(pid, 1L);
    long known = MemoryMeter.PROC.of(pids).get(pid);
    assertThat(MemoryMeter.PS.of(pids).get(pid)).isBetween(known / 2, known * 2);
  }

  @Test
  void readsTheTaskListInAnyLanguage() {
    String listing =
        """
        "java.exe","1204","Console","1","1,234,567 K"\r
        "java.exe","88","Services","0","98.304 K"\r
        "java.exe","7","RDP-Tcp#1","2","2ÿ048 Ko"\r
        """;
    assertThat(MemoryMeter.TASKLIST.parse(listing))
        .isEqualTo(Map.of(1204L, 1_234_567L * 1024, 88L, 98_304L * 1024, 7L, 2048L * 1024));
    assertThat(MemoryMeter.TASKLIST.parse("INFO: No tasks are running.\r\n")).isEmpty();
  }
}
