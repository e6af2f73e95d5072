package org.queriajvm.duckdb.internal.attach;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that may be totals. Those that surely are stand in {@code office-files.txt}. */
class TotalRowsTest {
  @Test
  void aRowInDoubtIsKeptAndNamed(@TempDir Path temp) throws IOException {
    Folder folder = new Folder(temp);
    folder.write("rounded.csv", "地域,数\n甲,31\n乙,24\n,56\n");
    folder.write("ahead.csv", "月,数\n第1四半期,30\n5月,10\n6月,20\n第2四半期,70\n8月,30\n9月,40\n");
    assertThat(folder.dump("rounded")).endsWith("NULL|56\n");
    assertThat(folder.notes("rounded")).anyMatch(note -> note.contains("4 ('56') may be a total"));
    assertThat(folder.dump("ahead")).contains("第1四半期|30", "第2四半期|70");
    assertThat(folder.notes("ahead")).singleElement().asString().contains("'第2四半期') may be");
  }
}
