package io.hiveferry.sandbox.hive;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** The folder that holds all that one embedded Hive writes, locked for as long as it runs. */
final class HiveHome implements Closeable {
  private static final String LOG_SETTINGS = "log4j2.properties";

  private final Path root;
  private final FileChannel lock;

  HiveHome(Path folder) throws IOException {
    root = Files.createDirectories(folder).toRealPath();
    lock =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw new IOException(
          "Another Hive is using " + root + ". Wait for it to end, or choose another home folder.");
    }
  }

  Path logFile() {
    return root.resolve("hive.log");
  }

  /** Writes the configuration, and returns its folder, which belongs on the class path. */
  Path configure(Map<String, String> overrides) throws IOException {
    Files.createDirectories(temporary());
    new JarOutputStream(Files.newOutputStream(standInJar()), new Manifest()).close();
    Files.createDirectories(configuration());
    Map<String, String> site = localMode();
    site.putAll(overrides);
    SiteFile.writeHadoopFiles(configuration(), site);
    SiteFile.write(configuration().resolve("hive-site.xml"), site);
    try (InputStream settings = resource(LOG_SETTINGS)) {
      Files.copy(
          settings, configuration().resolve(LOG_SETTINGS), StandardCopyOption.REPLACE_EXISTING);
    }
    return configuration();
  }

  /**
   * Tez would copy Hive's 80 MB jar for each local task, which already has it on its class path.
   * Hive 4 ships {@code hive.jar.path} instead if its classes do not come from a ".jar".
   */
  Path disguise(Path hiveExec) throws IOException {
    return Files.copy(
        hiveExec, temporary().resolve("hive-exec.zip"), StandardCopyOption.REPLACE_EXISTING);
  }

  /** Keeps what Hive's libraries write out of the working directory. */
  List<String> jvmArguments() {
    return List.of(
        "-Djava.io.tmpdir=" + temporary(),
        "-Dderby.system.home=" + root,
        "-Dlog4j.configurationFile=" + configuration().resolve(LOG_SETTINGS).toUri(),
        "-XX:ErrorFile=" + root.resolve("crash.log"));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      return false;
    }
  }

  private Map<String, String> localMode() throws IOException {
    Map<String, String> site = SiteFile.resource(HiveHome.class, "local-mode.properties");
    site.put("hive.metastore.warehouse.dir", root.resolve("warehouse").toString());
    site.put("hive.exec.scratchdir", temporary().resolve("scratch").toString());
    site.put("hive.exec.local.scratchdir", temporary().resolve("local").toString());
    site.put("hive.user.install.directory", root.resolve("user").toString());
    site.put("hadoop.tmp.dir", temporary().resolve("hadoop").toString());
    site.put("tez.local.cache.root.folder", temporary().toString());
    site.put("hive.jar.path", standInJar().toUri().toString());
    site.put("tez.staging-dir", temporary().resolve("tez").toString());
    site.put("mapreduce.jobtracker.staging.root.dir", temporary().resolve("mr").toString());
    return site;
  }

  private Path configuration() {
    return root.resolve("conf");
  }

  private Path standInJar() {
    return temporary().resolve("stand-in.jar");
  }

  private Path temporary() {
    return root.resolve("tmp");
  }

  private static InputStream resource(String name) {
    return Objects.requireNonNull(HiveHome.class.getResourceAsStream(name), name);
  }
}
