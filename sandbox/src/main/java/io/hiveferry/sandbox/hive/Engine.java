package io.hiveferry.sandbox.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A version of Hive: its jars, and the JDK that runs them. */
public record Engine(String name, List<Path> classPath, Path javaHome, int javaVersion) {
  /** Hive, Kryo and Hadoop reach into these by reflection. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.regex");

  /** The sandbox's own Hive, on the running JDK. */
  public static Engine standard() {
    return named(
        "hive-4.0.1", Path.of(System.getProperty("java.home")), Runtime.version().feature());
  }

  /** The engine whose Maven module has listed its jars in the resource {@code NAME.classpath}. */
  public static Engine named(String name, Path javaHome, int javaVersion) {
    String resource = "/io/hiveferry/engine/" + name + ".classpath";
    try (InputStream list = Engine.class.getResourceAsStream(resource)) {
      if (list == null) {
        throw new IllegalStateException(name + " was not built: there is no " + resource);
      }
      String jars = new String(list.readAllBytes(), UTF_8).strip();
      return new Engine(
          name,
          Stream.of(jars.split(File.pathSeparator, -1)).map(Path::of).toList(),
          javaHome,
          javaVersion);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path javaCommand() {
    return javaHome.resolve("bin").resolve("java");
  }

  /** What any JVM needs to run this engine, be it the server or a task. */
  public List<String> jvmArguments() {
    if (javaVersion == 8) {
      return List.of();
    }
    return OPENED_PACKAGES.stream()
        .map(opened -> "--add-opens=java.base/" + opened + "=ALL-UNNAMED")
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
