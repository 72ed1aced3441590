package io.hiveferry.testing.engine;

import io.hiveferry.testing.Checkout;
import java.nio.file.Path;

/** The build's products that tests hand to other processes. */
public final class Jars {
  /** The shaded jar that users install. */
  public static final Path FERRY = Checkout.hiveJar();

  public static final Path PROBES =
      Checkout.resolve("tests/engines/hive-probes/target/hive-probes.jar");

  public static final Path SPARK = Checkout.resolve("tests/engines/spark-3.5/target/classes");

  public static final Path OOZIE = Checkout.resolve("oozie-actions/target/ferry-oozie.jar");

  static final Path OOZIE_SERVER = Checkout.resolve("oozie-actions/target/ferry-oozie-server.jar");

  private Jars() {}
}
