package io.hiveferry.sandbox.yarn;

import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler;

/**
 * Runs YARN in the working directory, with the settings of the site files on the class path. When
 * it is ready it prints its addresses, as {@code key=value} words on one line. It ends, with its
 * containers, when its input does.
 */
public final class YarnMain {
  private static final int START_MILLIS = 120_000;
  private static final String ADDRESS_KEYS =
      "^(fs\\.defaultFS|yarn\\.resourcemanager\\.(scheduler\\.|webapp\\.)?address)$";

  private YarnMain() {}

  /** What a process does from its start until its input ends. */
  public interface Work {
    void run(PrintStream replies) throws Exception;
  }

  public static void main(String[] args) {
    runAndHalt(
        replies -> {
          printAddresses(startYarn(new YarnConfiguration()), replies);
          System.in.transferTo(OutputStream.nullOutputStream());
        });
  }

  public static void runAndHalt(Work work) {
    PrintStream replies = System.out;
    System.setOut(System.err);
    int status = 0;
    try {
      work.run(replies);
    } catch (Exception | Error failure) {
      failure.printStackTrace();
      status = 1;
    }
    // Nothing is kept, so there is nothing to gain from an orderly stop, which is slow.
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(status);
  }

  /** Returns the configuration, with the addresses that the daemons took. */
  public static Configuration startYarn(Configuration conf) throws Exception {
    conf.set(YarnConfiguration.RM_SCHEDULER, FifoScheduler.class.getName());
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 512);
    conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 200);
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    conf.setBoolean(YarnConfiguration.NM_CONTAINER_MONITOR_ENABLED, false);
    MiniYARNCluster yarn = new MiniYARNCluster("yarn", conf.getInt("test.node-managers", 1), 1, 1);
    yarn.init(conf);
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(START_MILLIS)) {
      throw new IllegalStateException("The node managers did not connect.");
    }
    return yarn.getConfig();
  }

  public static void printAddresses(Configuration conf, PrintStream replies) {
    conf.getValByRegex(ADDRESS_KEYS)
        .forEach((key, value) -> replies.print(key + "=" + value + " "));
    replies.println();
  }
}
