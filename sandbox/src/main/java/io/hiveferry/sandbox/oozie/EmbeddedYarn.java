package io.hiveferry.sandbox.oozie;

import io.hiveferry.sandbox.ChildJvm;
import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.sandbox.hive.SiteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Real YARN with one node, on loopback and the local disk, in a child JVM. */
public final class EmbeddedYarn implements AutoCloseable {
  private final ChildJvm process;
  private final Hadoop hadoop;

  /** All that YARN writes goes into the folder. */
  public EmbeddedYarn(Path folder) throws IOException {
    Engine engine = Engine.onThisJdk("yarn");
    Map<String, String> site = new TreeMap<>();
    site.put("fs.defaultFS", "file:///");
    site.put("hadoop.tmp.dir", folder.resolve("tmp").toString());
    site.put("yarn.resourcemanager.hostname", "127.0.0.1");
    site.put("yarn.nodemanager.hostname", "127.0.0.1");
    site.put("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "8192");
    // Oozie acts for the workflow's user, even where that is itself.
    site.put("hadoop.proxyuser." + System.getProperty("user.name") + ".hosts", "*");
    site.put("hadoop.proxyuser." + System.getProperty("user.name") + ".users", "*");
    Path configuration = Files.createDirectories(folder.resolve("conf"));
    SiteFile.writeHadoopFiles(configuration, site);

    List<String> options = engine.daemonArguments();
    String classPath = engine.daemonClassPath(configuration);
    List<String> command = new ArrayList<>(List.of(engine.javaCommand().toString(), "-Xmx512m"));
    command.addAll(options);
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
    command.addAll(List.of("-cp", classPath));
    command.add("io.hiveferry.sandbox.yarn.YarnMain");
    process =
        new ChildJvm(
            new ProcessBuilder(command).directory(folder.toFile()), folder.resolve("yarn.log"));
    site.putAll(process.addresses());
    hadoop = new Hadoop(site, classPath, options);
  }

  public Hadoop hadoop() {
    return hadoop;
  }

  /** Ends the containers too. */
  @Override
  public void close() {
    process.close();
  }
}
