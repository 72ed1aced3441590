package io.hiveferry.testing;

import java.nio.file.Path;

/** The files of the checkout under test. */
public final class Checkout {
  private Checkout() {}

  public static Path resolve(String path) {
    return Path.of(System.getProperty("ferry.checkout"), path);
  }

  /** The shaded jar that users install. */
  public static Path hiveJar() {
    return resolve("hive-extensions/target/ferry-hive.jar");
  }
}
