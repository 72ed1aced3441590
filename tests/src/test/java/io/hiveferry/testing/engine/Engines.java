package io.hiveferry.testing.engine;

import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.sandbox.oozie.EmbeddedOozie;
import java.nio.file.Path;

/** Every version of Hive and Oozie that the tests run, each on the JDK that its users have. */
public final class Engines {
  private Engines() {}

  public static Engine hive3_1() {
    return Engine.named("hive-3.1.3", javaHome(8), 8);
  }

  public static Engine hive4_0() {
    return Engine.standard();
  }

  /** Built only for {@code tests/run --full}. */
  public static Engine hive4_1() {
    return Engine.onThisJdk("hive-4.1.0");
  }

  /** Built only for {@code tests/run --full}. */
  public static Engine hive4_2() {
    return Engine.named("hive-4.2.1", javaHome(25), 25);
  }

  /** Built only for {@code tests/run --full}. */
  public static Engine spark3_5() {
    return Engine.named("spark-3.5", javaHome(8), 8);
  }

  public static Engine oozie5_1() {
    return Engine.named("oozie-5.1.0", javaHome(8), 8);
  }

  public static Engine oozie5_2() {
    return EmbeddedOozie.standardEngine();
  }

  private static Path javaHome(int version) {
    String variable = "JAVA" + version + "_HOME";
    String home = System.getenv(variable);
    if (home == null) {
      throw new IllegalStateException(variable + " is not set. tests/run finds a JDK and sets it.");
    }
    return Path.of(home);
  }
}
