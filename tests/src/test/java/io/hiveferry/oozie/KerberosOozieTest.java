package io.hiveferry.oozie;

import static org.apache.oozie.client.WorkflowJob.Status.KILLED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.engine.Cluster;
import io.hiveferry.testing.engine.Engines;
import io.hiveferry.testing.engine.HiveServer;
import io.hiveferry.testing.engine.OozieServer;
import io.hiveferry.testing.server.OpenSsh;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A launcher has no Kerberos ticket, only the delegation tokens that Oozie got for its user. */
@Tag("cluster")
class KerberosOozieTest {
  @Test
  void tokensReachHdfsYarnAndHiveAsTheWorkflowsUserAndNoFurther(@TempDir Path folder)
      throws Exception {
    try (OpenSsh partner = OpenSsh.start();
        Cluster cluster = Cluster.startWithKerberos();
        OozieServer oozie = new OozieServer(cluster, Engines.oozie5_2());
        HiveServer hive =
            new HiveServer(
                cluster, Engines.hive4_0(), Map.of("hive.server2.enable.doAs", "true"), List.of());
        HiveSession session = hive.connect("alice");
        Workflow workflow = new Workflow(cluster, oozie)) {
      session.execute(Workflow.createSitesTable());
      Path out = Files.createDirectory(partner.folder().resolve("out"));
      Files.writeString(out.resolve("a.csv"), "1,Leeds\n");
      cluster.putPrivate(Files.writeString(folder.resolve("private.csv"), "2"), "bob");

      workflow
          .defined("kerberos.xml")
          .logsInTo(partner, partner.url())
          .set("hiveUrl", hive.url())
          .set("hivePrincipal", HiveServer.PRINCIPAL)
          .run(KILLED);

      assertThat(workflow.node("files").getErrorMessage()).isNull();
      assertThat(workflow.files("stage")).containsOnly(entry("a.csv", "1,Leeds\n"));
      assertThat(workflow.files("mirror")).containsOnly(entry("a.csv", "1,Leeds\n"));
      assertThat(workflow.launcherLogs("files").get(0)).contains("DistCp is copying");
      cluster.hadoopFs("-ls", "/tmp/history*/{alice,*/*/*/*}/*distcp*");
      assertThat(session.query("SELECT * FROM sites")).containsOnly(List.of("1", "Leeds", "one"));
      assertThat(workflow.node("forbidden").getErrorMessage())
          .startsWith("FERRY-204")
          .contains("private.csv");
    }
  }
}
