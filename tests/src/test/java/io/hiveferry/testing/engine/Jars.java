package io.hiveferry.testing.engine;

import io.hiveferry.testing.Checkout;
import java.nio.file.Path;

/** The build's products that tests hand to other processes. */
public final class Jars {
  /** The shaded jar that users install. */
  public static final Path FERRY = Checkout.hiveJar();

  static final Path TRAP = Checkout.resolve("tests/engines/trap-function/target/trap-function.jar");

  public static final Path OOZIE = Checkout.resolve("oozie-actions/target/ferry-oozie.jar");

  static final Path OOZIE_SERVER = Checkout.resolve("oozie-actions/target/ferry-oozie-server.jar");

  private Jars() {}
}
