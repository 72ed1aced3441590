package io.hiveferry.exactlyonce;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.engine.Cluster;
import io.hiveferry.testing.engine.Engines;
import io.hiveferry.testing.engine.HiveServer;
import io.hiveferry.testing.engine.Jars;
import io.hiveferry.testing.reader.Delivered;
import io.hiveferry.testing.server.OpenSsh;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sizes past 32 bits, from a container whose heap is a twentieth of its file. */
@Tag("slow")
@Tag("cluster")
class HugeChunkTest {
  private static final int ROWS = 550_000;
  private static final int ROW_BYTES = 10_000;

  /** Gzip shrinks these rows, but its trailer must still wrap their size rightly. */
  @ParameterizedTest
  @ValueSource(strings = {"none", "gzip"})
  void overFiveGigabytesPassThroughATaskWith256MegabytesOfHeap(String codec) throws Exception {
    try (Cluster cluster = Cluster.start();
        OpenSsh server = OpenSsh.start();
        HiveServer hive =
            new HiveServer(cluster, Engines.hive4_0(), Map.of(), List.of(Jars.FERRY));
        HiveSession session = hive.connect("alice")) {
      // Ciphers are fast only with the optimising compiler.
      session.execute(
          "SET hive.tez.java.opts=${hiveconf:hive.tez.java.opts} -XX:TieredStopAtLevel=4 -Xmx256m");
      Target sftp =
          Target.of(server)
              .with("ferry.key-file", cluster.putPrivate(server.clientKey().file(), "alice"));
      Export export = Export.create(session, sftp, "chunks=auto", "header=false", "codec=" + codec);
      export.insert(
          """
          SELECT id, repeat(lpad(id, 10, '0'), %d)
          FROM (SELECT posexplode(split(space(%d), ' ')) AS (id, blank)) ids
          """
              .formatted(ROW_BYTES / 10, ROWS - 1));

      assertThat(cluster.taskContainers())
          .singleElement()
          .satisfies(task -> assertThat(flagsOf(task)).contains("MaxHeapSize=" + (256 << 20)));
      assertThat(export.names()).hasSize(1);
      assertEveryRowIn(export.published().get(0));
    }
  }

  private static String flagsOf(ProcessHandle jvm) {
    return Commands.output(Engines.hive4_0().javaHome().resolve("bin/jcmd"), jvm.pid(), "VM.flags");
  }

  private static void assertEveryRowIn(Path file) throws IOException, InterruptedException {
    Process reader = Delivered.decompressor(file).start();
    int id = 0;
    try (BufferedReader lines = reader.inputReader()) {
      for (String line; (line = lines.readLine()) != null; id++) {
        assertThat(line).isEqualTo(id + "\t" + "%010d".formatted(id).repeat(ROW_BYTES / 10));
      }
    }
    assertThat(reader.waitFor()).isZero();
    assertThat(id).isEqualTo(ROWS);
  }
}
