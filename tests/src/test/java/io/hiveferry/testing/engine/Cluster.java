package io.hiveferry.testing.engine;

import static java.util.stream.Collectors.joining;

import io.hiveferry.sandbox.ChildJvm;
import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.sandbox.hive.SiteFile;
import io.hiveferry.testing.Scratch;
import java.io.File;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * HDFS and YARN in a process of their own, whose containers are real JVMs. Its users are {@code
 * hive} and {@code oozie}, who may act for the others, {@code alice} and {@code bob}; none is the
 * superuser.
 */
public final class Cluster implements AutoCloseable {
  static final String SERVICE_USER = "hive";

  private static final List<String> USERS = List.of(SERVICE_USER, "oozie", "alice", "bob");
  private static final String HIDE_FOLDER = "mount -t tmpfs none \"$0\" && exec \"$@\"";

  private final Engine hadoop = Engine.onThisJdk("hadoop-cluster");
  private final Scratch scratch = new Scratch();
  private final Map<String, String> site = properties("cluster.properties");
  private final boolean secured;
  private final ChildJvm process;

  /** Two nodes, and users who are believed. */
  public static Cluster start() throws IOException {
    return new Cluster(false);
  }

  /** One node, and a KDC that HDFS and YARN both require. */
  public static Cluster startWithKerberos() throws IOException {
    return new Cluster(true);
  }

  private Cluster(boolean secured) throws IOException {
    requireOwnNetwork();
    this.secured = secured;
    site.put("test.node-managers", secured ? "1" : "2");
    if (secured) {
      site.putAll(properties("kerberos.properties"));
    }
    SiteFile.writeHadoopFiles(scratch.folder("conf"), site);
    process =
        new ChildJvm(command().directory(scratch.root().toFile()), scratch.resolve("cluster.log"));
    site.putAll(process.addresses());
    SiteFile.writeHadoopFiles(scratch.folder("conf"), site);
    makeSharedFolder("/tmp");
    for (String user : USERS) {
      hadoopFs("-mkdir", "-p", "/user/" + user);
      hadoopFs("-chown", user + ":" + user, "/user/" + user);
    }
  }

  /** Runs {@code hadoop fs} as the superuser. */
  public void hadoopFs(Object... arguments) {
    String command = Arrays.stream(arguments).map(Object::toString).collect(joining("\t"));
    if (!process.ask(command).equals("0")) {
      throw new AssertionError(
          "hadoop fs " + List.of(arguments) + " failed:\n" + process.logTail());
    }
  }

  /** Copies a file into a user's home folder, for that user alone, and returns its URL. */
  public String putPrivate(Path file, String user) {
    String path = "/user/" + user + "/" + file.getFileName();
    hadoopFs("-put", "-f", file.toUri(), path);
    hadoopFs("-chown", user + ":" + user, path);
    hadoopFs("-chmod", "600", path);
    return "hdfs://" + path;
  }

  /** The Tez or MapReduce tasks' JVMs that are running now. */
  public List<ProcessHandle> taskContainers() {
    return containers("TezChild", "YarnChild");
  }

  public List<ProcessHandle> applicationMasters() {
    return containers("DAGAppMaster", "MRAppMaster");
  }

  public List<ProcessHandle> oozieLaunchers() {
    return containers("LauncherAM");
  }

  /** Holds the daemons' log and the nodes' folders, with the files and logs of containers. */
  public Path folder() {
    return scratch.root();
  }

  /** A folder that containers see as empty, as if it were on HiveServer2's host alone. */
  public Path serverOnlyFolder() {
    return scratch.folder("server-only");
  }

  /** The folder of site files, as HADOOP_CONF_DIR names it. */
  public Path configurationFolder() {
    return scratch.resolve("conf");
  }

  /** What a plain MapReduce job must be told to run here. */
  public Map<String, String> mapReduceSettings() {
    Map<String, String> settings = new TreeMap<>(containerSettings(hadoop));
    settings.put("mapreduce.framework.name", "yarn");
    settings.put("yarn.app.mapreduce.am.staging-dir", "/user");
    return settings;
  }

  @Override
  public void close() {
    process.close();
    scratch.close();
  }

  boolean isSecured() {
    return secured;
  }

  Map<String, String> site() {
    return site;
  }

  Path keytab(String user) {
    return scratch.resolve(user + ".keytab");
  }

  void makeSharedFolder(String path) {
    hadoopFs("-mkdir", "-p", path);
    hadoopFs("-chmod", "1777", path);
  }

  /** What is installed on a node: site files, the engine, and MapReduce's application master. */
  String classPath(Engine engine) {
    Stream<Path> mapReduce =
        hadoop.classPath().stream()
            .filter(jar -> jar.toString().matches(".*/hadoop-mapreduce-client-(app|shuffle)-.*"));
    return Stream.of(Stream.of(scratch.resolve("conf")), engine.classPath().stream(), mapReduce)
        .flatMap(entries -> entries.map(Path::toString))
        .collect(joining(File.pathSeparator));
  }

  /** The same for Hadoop alone. */
  String nodeClassPath() {
    return hadoop.daemonClassPath(scratch.resolve("conf"));
  }

  /** Containers run the engine on its JDK, whatever the node managers run. */
  Map<String, String> containerSettings(Engine engine) {
    String options = "-Xmx256m " + String.join(" ", jvmArguments(engine));
    String javaHome = "JAVA_HOME=" + engine.javaHome();
    return Map.of(
        "tez.cluster.additional.classpath.prefix", classPath(engine),
        "mapreduce.application.classpath", classPath(engine),
        "tez.am.launch.cmd-opts", options,
        "hive.tez.java.opts", options,
        "yarn.app.mapreduce.am.command-opts", options,
        "mapreduce.map.java.opts", options,
        "mapreduce.reduce.java.opts", options,
        "tez.am.launch.env", javaHome,
        "yarn.app.mapreduce.am.env", javaHome,
        "mapreduce.admin.user.env", javaHome);
  }

  /** For any JVM that belongs to the cluster or talks to it. */
  List<String> jvmArguments(Engine engine) {
    List<String> arguments = new ArrayList<>(engine.daemonArguments());
    if (secured) {
      arguments.add("-Djava.security.krb5.conf=" + scratch.resolve("krb5.conf"));
    }
    return arguments;
  }

  static Map<String, String> properties(String resource) throws IOException {
    return SiteFile.resource(Cluster.class, resource);
  }

  private ProcessBuilder command() {
    String main = "io.hiveferry.testing.hadoop.ClusterMain";
    List<String> words =
        new ArrayList<>(List.of("unshare", "--map-root-user", "--mount", "sh", "-c", HIDE_FOLDER));
    words.addAll(List.of(serverOnlyFolder().toString(), hadoop.javaCommand().toString(), "-Xmx1g"));
    words.addAll(jvmArguments(hadoop));
    words.add("-Djava.io.tmpdir=" + scratch.folder("tmp"));
    words.addAll(List.of("-cp", nodeClassPath(), main));
    words.addAll(USERS);
    return new ProcessBuilder(words);
  }

  private List<ProcessHandle> containers(String... mainClasses) {
    return process
        .handle()
        .descendants()
        .filter(child -> child.info().command().orElse("").endsWith("/java"))
        .filter(
            child -> {
              String line = child.info().commandLine().orElse("");
              return Stream.of(mainClasses).anyMatch(line::contains);
            })
        .toList();
  }

  /** Hadoop's daemons and containers listen on every address, and believe whoever calls. */
  private static void requireOwnNetwork() throws IOException {
    for (NetworkInterface network : NetworkInterface.networkInterfaces().toList()) {
      if (network.isUp() && !network.isLoopback()) {
        throw new IllegalStateException(
            "The cluster would be reachable through " + network + ". Start it with tests/run.");
      }
    }
  }
}
