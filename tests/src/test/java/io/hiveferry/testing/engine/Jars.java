package io.hiveferry.testing.engine;

import io.hiveferry.testing.Checkout;
import java.nio.file.Path;

/** The build's products that tests hand to other processes. */
public final class Jars {
  /** The shaded jar that users install. */
  public static final Path FERRY = Checkout.hiveJar();

  static final Path TRAP = Checkout.resolve("tests/engines/trap-function/target/trap-function.jar");

  static final Path CLUSTER = Checkout.resolve("tests/engines/hadoop-cluster/target/classes");

  private Jars() {}
}
