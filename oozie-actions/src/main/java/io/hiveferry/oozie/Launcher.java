package io.hiveferry.oozie;

import java.io.File;
import org.apache.hadoop.conf.Configuration;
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
    // Oozie finds the jobs that an action has started by this tag, to kill them with it.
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
