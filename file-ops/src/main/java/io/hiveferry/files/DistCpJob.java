package io.hiveferry.files;

import static io.hiveferry.error.ErrorCode.CLASS_MISSING;
import static io.hiveferry.error.ErrorCode.DISTCP_FAILED;

import io.hiveferry.action.Meter;
import io.hiveferry.action.Step;
import io.hiveferry.delivery.Batch;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Names;
import io.hiveferry.store.Parallel;
import io.hiveferry.store.Store;
import io.hiveferry.store.Trees;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Tool;

/** Has Hadoop's DistCp carry files into a hidden folder, from which a batch then takes them. */
final class DistCpJob {
  private static final String TOOL = "org.apache.hadoop.tools.DistCp";
  private static final String OPTIONS = "org.apache.hadoop.tools.DistCpOptions";

  private final Step step;
  private final Route route;

  DistCpJob(Step step, Route route) {
    this.step = step;
    this.route = route;
  }

  void send(List<Item> files, Batch batch, Sender sender, Meter meter) {
    if (files.isEmpty()) {
      return;
    }
    Store target = route.target();
    String folder = batch.hiddenName();
    target.makeFolder(folder);
    List<String> arguments =
        files.stream().map(this::topOf).distinct().collect(Collectors.toList());
    arguments.add(route.to.location().resolve(folder).hadoopPath().toString());
    step.note("DistCp is copying " + files.size() + " files");
    run(arguments);
    Parallel.forEach(
        files,
        target.width(),
        file -> {
          String copy = Names.join(folder, file.name);
          long bytes = target.find(copy).map(Entry::size).orElse(Entry.UNKNOWN_SIZE);
          String hidden = batch.hiddenName();
          meter.add(0, bytes);
          sender.finish(file, hidden, bytes);
          target.rename(copy, hidden);
        });
    Trees.delete(target, Collections.singletonList(new Entry(folder, true, 0, 0)));
  }

  /** The match that the file is or lies in. DistCp reads it as a glob, so it is escaped. */
  private String topOf(Item file) {
    int below = file.name.length() - StringUtils.substringBefore(file.name, "/").length();
    String top = file.path().substring(0, file.path().length() - below);
    return route
        .origin
        .locate(top.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
        .hadoopPath()
        .toString();
  }

  /** By reflection, since DistCp is on few class paths. */
  private void run(List<String> arguments) {
    ClassLoader loader = step.execution().classLoader();
    Configuration configuration = new Configuration(step.execution().caller().configuration());
    configuration.setClassLoader(loader);
    String tokens = System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION);
    if (tokens != null) {
      configuration.set("mapreduce.job.credentials.binary", tokens);
    }
    int status;
    try {
      Tool tool =
          Class.forName(TOOL, true, loader)
              .asSubclass(Tool.class)
              .getConstructor(Configuration.class, Class.forName(OPTIONS, true, loader))
              .newInstance(configuration, null);
      status = tool.run(arguments.toArray(new String[0]));
    } catch (ClassNotFoundException | LinkageError e) {
      throw new FerryException(
          CLASS_MISSING,
          "DistCp cannot be loaded (" + e + ")",
          "Add hadoop-distcp's jar, or Oozie's distcp share library, to the class path.",
          e);
    } catch (Exception e) {
      throw new FerryException(DISTCP_FAILED, "DistCp failed: " + e, e);
    }
    if (status != 0) {
      throw new FerryException(DISTCP_FAILED, "DistCp ended with status " + status);
    }
  }
}
