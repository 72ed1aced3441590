package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** The store that serves HDFS, over a file system whose disk the test can read. */
class HadoopOperationsTest extends DiskOperationsContract {
  HadoopOperationsTest() {
    super("mortal://a");
  }

  @Test
  void aFalseFromRenameIsNeverSuccess() {
    write(there, "in/a.csv", "1");
    MortalFileSystem.refusedName = "a.csv";
    try {
      assertThatThrownBy(() -> action.run("<move from='%1$s/in/a.csv' to='%1$s/out'/>", url))
          .hasMessageContainingAll("SERVER_REFUSED", "out/a.csv");
    } finally {
      MortalFileSystem.refusedName = "";
    }
    assertThat(filesIn(there)).isEqualTo(Map.of("in/a.csv", "1"));
  }
}
