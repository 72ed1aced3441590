package io.hiveferry.testing.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.sandbox.yarn.YarnMain;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Runs HDFS and YARN in the working directory, with the settings of the site files on the class
 * path. If those ask for Kerberos, a KDC starts first. The arguments are the users' names.
 *
 * <p>When all is ready it prints the cluster's addresses, as {@code key=value} words on one line.
 * Then each line of input holds the tab-separated arguments of {@code hadoop fs}, which it runs as
 * the superuser and answers with the exit status. It ends when its input does.
 */
public final class ClusterMain {
  private ClusterMain() {}

  public static void main(String[] users) {
    YarnMain.runAndHalt(
        replies -> {
          Configuration conf = start(users);
          YarnMain.printAddresses(conf, replies);
          BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
          for (String line; (line = commands.readLine()) != null; ) {
            replies.println(new FsShell(conf).run(line.split("\t", -1)));
          }
        });
  }

  private static Configuration start(String[] users) throws Exception {
    Path folder = Path.of("").toAbsolutePath();
    Configuration conf = new YarnConfiguration();
    if (conf.get("hadoop.security.authentication").equals("kerberos")) {
      Kdc.start(folder, users, conf);
    }
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    Configuration running = YarnMain.startYarn(conf);
    if (UserGroupInformation.isSecurityEnabled()) {
      startHistoryServer(running);
    }
    return running;
  }

  /** Under Kerberos, Oozie starts no launcher without a token from this server. */
  private static void startHistoryServer(Configuration conf) {
    conf.set(JHAdminConfig.MR_HISTORY_ADDRESS, "localhost:0");
    conf.set(JHAdminConfig.JHS_ADMIN_ADDRESS, "localhost:0");
    conf.set(JHAdminConfig.MR_HISTORY_WEBAPP_ADDRESS, "localhost:0");
    JobHistoryServer server = new JobHistoryServer();
    server.init(conf);
    server.start();
    conf.setSocketAddr(
        JHAdminConfig.MR_HISTORY_ADDRESS, server.getClientService().getBindAddress());
  }
}
