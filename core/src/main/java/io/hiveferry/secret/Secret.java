package io.hiveferry.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A password, key or salt. It never prints its value. */
public final class Secret {
  private final byte[] value;

  private Secret(byte[] value) {
    this.value = value;
  }

  public static Secret of(byte[] value) {
    return new Secret(value.clone());
  }

  public static Secret of(String value) {
    return new Secret(value.getBytes(UTF_8));
  }

  public byte[] bytes() {
    return value.clone();
  }

  public String text() {
    return new String(value, UTF_8);
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
