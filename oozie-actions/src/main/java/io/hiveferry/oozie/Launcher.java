package io.hiveferry.oozie;

import static org.apache.hadoop.security.UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.action.hadoop.LauncherAM;
import org.apache.oozie.action.hadoop.LauncherMain;

/** What Oozie tells the program in a launcher, through its working directory and properties. */
final class Launcher {
  private final Configuration settings = new Configuration(false);

  Launcher() {
    settings.addResource(local(LauncherAM.LAUNCHER_JOB_CONF_XML));
  }

  /** The node's Hadoop settings, then the server's and the action's. */
  Configuration actionConfiguration() {
    Configuration configuration = new Configuration();
    configuration.addResource(local(System.getProperty("oozie.action.conf.xml")));
    // A job that the action starts needs the launcher's tokens, and the tag by which Oozie kills
    // it.
    String tokens = System.getenv(HADOOP_TOKEN_FILE_LOCATION);
    if (tokens != null) {
      configuration.set("mapreduce.job.credentials.binary", tokens);
    }
    String tag = configuration.get(LauncherMain.CHILD_MAPREDUCE_JOB_TAGS);
    if (tag != null) {
      configuration.set(
          "mapreduce.job.tags", tag + "," + configuration.get("mapreduce.job.tags", ""));
    }
    return configuration;
  }

  /** The workflow's id, the node's name and the number of the run, which a rerun raises. */
  String retryKey() {
    return settings.get("oozie.action.recovery.id");
  }

  /**
   * One for all of a user's actions. Oozie's own folders go when a workflow ends, and with them
   * would go what a later run needs to sweep up after a killed one.
   */
  static Path stateFolder(Configuration configuration) throws IOException {
    return new Path(FileSystem.get(configuration).getHomeDirectory(), ".ferry");
  }

  int outputLimit() {
    return settings.getInt(LauncherAM.CONF_OOZIE_ACTION_MAX_OUTPUT_DATA, 2048);
  }

  File outputFile() {
    return new File(System.getProperty("oozie.action.output.properties"));
  }

  private static Path local(String file) {
    return new Path(new File(file).toURI());
  }
}
