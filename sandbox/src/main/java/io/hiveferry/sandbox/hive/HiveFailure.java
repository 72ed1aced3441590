package io.hiveferry.sandbox.hive;

/** Hive refused or failed a statement. The message is Hive's own, as a JDBC client gets it. */
public final class HiveFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  HiveFailure(String message) {
    super(message);
  }

  /** Never null, unlike the method it overrides. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
