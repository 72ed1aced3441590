package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.Commands;
import io.hiveferry.testing.engine.Cluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs a real cluster: the trash, and DistCp on YARN. */
@Tag("cluster")
class HdfsFilesTest {
  @Test
  void distCpCarriesACopyAndDeleteUsesTheTrash(@TempDir Path folder) throws IOException {
    Map<String, String> files = Map.of("a [1].csv", "1", "sub/b.csv", "22");
    files.forEach((name, text) -> write(folder, "in/" + name, text));
    try (Cluster cluster = Cluster.start()) {
      List<String> options = new ArrayList<>(List.of("-Dfs.trash.interval=60"));
      cluster.mapReduceSettings().forEach((key, value) -> options.add("-D" + key + "=" + value));
      ProcessBuilder command =
          RunCommandTest.ferryRun(
              folder,
              """
              <copy from='file://%1$s/in' to='.'/>
              <copy from='in/*' to='large' distcp='true'/>
              <move from='large' to='hdfs:///user/alice/renamed'/>
              <delete path='renamed/*'/>
              <copy from='.Trash/Current/user/alice/renamed/large/*' to='file://%1$s/back'/>
              <if-exists path='{large,renamed/*}'/>"""
                  .formatted(folder),
              options.toArray());
      command.environment().put("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
      command.environment().put("HADOOP_USER_NAME", "alice");
      assertThat(Commands.output(command).lines()).contains("copy-2.files=2", "if-exists-1=false");
      assertThat(filesIn(folder.resolve("back"))).isEqualTo(files);
      assertThat(
              Commands.output(
                  "grep",
                  "-rlF",
                  "--include=*log*",
                  "--include=std*",
                  "CopyMapper",
                  cluster.folder()))
          .contains("container_");
    }
  }
}
