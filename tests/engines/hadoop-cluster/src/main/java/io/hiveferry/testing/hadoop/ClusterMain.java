package io.hiveferry.testing.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Runs HDFS, YARN and the history server in the working directory, with the settings of the site
 * files on the class path. If those ask for Kerberos, a KDC starts first. The arguments are the
 * users' names.
 *
 * <p>When all is ready it prints the cluster's addresses, as {@code key=value} words on one line.
 * Then each line of input holds the tab-separated arguments of {@code hadoop fs}, which it runs as
 * the superuser and answers with the exit status. It ends when its input does.
 */
public final class ClusterMain {
  private static final int YARN_START_MILLIS = 120_000;
  private static final String ADDRESS_KEYS =
      "^(fs\\.defaultFS|yarn\\.resourcemanager\\.(scheduler\\.|webapp\\.)?address)$";

  private ClusterMain() {}

  public static void main(String[] users) {
    PrintStream replies = System.out;
    System.setOut(System.err);
    int status = 0;
    try {
      Configuration conf = start(users);
      conf.getValByRegex(ADDRESS_KEYS)
          .forEach((key, value) -> replies.print(key + "=" + value + " "));
      replies.println();
      BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line; (line = commands.readLine()) != null; ) {
        replies.println(new FsShell(conf).run(line.split("\t", -1)));
      }
    } catch (Exception | Error failure) {
      failure.printStackTrace();
      status = 1;
    }
    // Nothing is kept, so there is nothing to gain from an orderly stop, which is slow.
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(status);
  }

  private static Configuration start(String[] users) throws Exception {
    Path folder = Path.of("").toAbsolutePath();
    Configuration conf = new YarnConfiguration();
    if (conf.get("hadoop.security.authentication").equals("kerberos")) {
      Kdc.start(folder, users, conf);
    }
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());

    MiniYARNCluster yarn = new MiniYARNCluster("yarn", conf.getInt("test.node-managers", 1), 1, 1);
    yarn.init(conf);
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(YARN_START_MILLIS)) {
      throw new IllegalStateException("The node managers did not connect.");
    }

    JobHistoryServer history = new JobHistoryServer();
    history.init(new YarnConfiguration(yarn.getConfig()));
    history.start();
    return yarn.getConfig();
  }
}
