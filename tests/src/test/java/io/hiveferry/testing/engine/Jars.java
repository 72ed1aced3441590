package io.hiveferry.testing.engine;

import java.nio.file.Path;

/** The build's products that tests hand to other processes. */
public final class Jars {
  private static final Path CHECKOUT = Path.of(System.getProperty("ferry.checkout"));

  /** The shaded jar that users install. */
  public static final Path FERRY = CHECKOUT.resolve("hive-extensions/target/ferry-hive.jar");

  static final Path TRAP = CHECKOUT.resolve("tests/engines/trap-function/target/trap-function.jar");

  static final Path CLUSTER = CHECKOUT.resolve("tests/engines/hadoop-cluster/target/classes");

  private Jars() {}
}
