package io.hiveferry.testing.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.sandbox.hive.SiteFile;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.Scratch;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * HDFS and YARN in a process of their own, whose containers are real JVMs. Its users are {@code
 * hive}, who may act for the others, {@code alice} and {@code bob}; none is the superuser.
 */
public final class Cluster implements AutoCloseable {
  static final String SERVICE_USER = "hive";

  private static final List<String> USERS = List.of(SERVICE_USER, "alice", "bob");
  private static final String HIDE_FOLDER = "mount -t tmpfs none \"$0\" && exec \"$@\"";

  private final Engine hadoop = Engines.onThisJdk("hadoop-cluster");
  private final Scratch scratch = new Scratch();
  private final Map<String, String> site = properties("cluster.properties");
  private final boolean secured;
  private final Process process;
  private final BufferedReader replies;
  private final PrintStream commands;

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
    process = command().directory(scratch.root().toFile()).redirectError(log().toFile()).start();
    replies = process.inputReader(UTF_8);
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
    for (String address : reply().strip().split(" ", -1)) {
      String[] keyAndValue = address.split("=", 2);
      site.put(keyAndValue[0], keyAndValue[1]);
    }
    SiteFile.writeHadoopFiles(scratch.folder("conf"), site);
    makeSharedFolder("/tmp");
    for (String user : USERS) {
      hadoopFs("-mkdir", "-p", "/user/" + user);
      hadoopFs("-chown", user + ":" + user, "/user/" + user);
    }
  }

  /** Runs {@code hadoop fs} as the superuser. */
  public synchronized void hadoopFs(Object... arguments) {
    commands.println(Arrays.stream(arguments).map(Object::toString).collect(joining("\t")));
    if (!reply().equals("0")) {
      throw new AssertionError("hadoop fs " + List.of(arguments) + " failed:\n" + logTail());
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

  /** A folder that containers see as empty, as if it were on HiveServer2's host alone. */
  public Path serverOnlyFolder() {
    return scratch.folder("server-only");
  }

  @Override
  public void close() {
    commands.close();
    process.onExit().join();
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

  /** For any JVM that belongs to the cluster or talks to it. */
  List<String> jvmArguments(Engine engine) {
    List<String> arguments =
        new ArrayList<>(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    arguments.addAll(engine.jvmArguments());
    arguments.add("-Djava.net.preferIPv4Stack=true");
    if (secured) {
      arguments.add("-Djava.security.krb5.conf=" + scratch.resolve("krb5.conf"));
    }
    return arguments;
  }

  static Map<String, String> properties(String resource) throws IOException {
    Properties loaded = new Properties();
    try (InputStream in = Cluster.class.getResourceAsStream(resource)) {
      loaded.load(in);
    }
    Map<String, String> properties = new TreeMap<>();
    loaded.forEach((key, value) -> properties.put(key.toString(), value.toString()));
    return properties;
  }

  private ProcessBuilder command() {
    String main = "io.hiveferry.testing.hadoop.ClusterMain";
    List<String> words =
        new ArrayList<>(List.of("unshare", "--map-root-user", "--mount", "sh", "-c", HIDE_FOLDER));
    words.addAll(List.of(serverOnlyFolder().toString(), hadoop.javaCommand().toString(), "-Xmx1g"));
    words.addAll(jvmArguments(hadoop));
    words.add("-Djava.io.tmpdir=" + scratch.folder("tmp"));
    words.addAll(List.of("-cp", classPath(hadoop) + File.pathSeparator + Jars.CLUSTER, main));
    words.addAll(USERS);
    return new ProcessBuilder(words);
  }

  private List<ProcessHandle> containers(String... mainClasses) {
    return process
        .descendants()
        .filter(child -> child.info().command().orElse("").endsWith("/java"))
        .filter(
            child -> {
              String line = child.info().commandLine().orElse("");
              return Stream.of(mainClasses).anyMatch(line::contains);
            })
        .toList();
  }

  private String reply() {
    try {
      String line = replies.readLine();
      if (line == null) {
        throw new AssertionError("The cluster has ended:\n" + logTail());
      }
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path log() {
    return scratch.resolve("cluster.log");
  }

  private String logTail() {
    return Commands.output("tail", "-n", "60", log());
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
