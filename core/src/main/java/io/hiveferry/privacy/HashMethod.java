package io.hiveferry.privacy;

/** How a sensitive value is hidden. */
public enum HashMethod {
  /** The digest of the value's text followed by the salt. */
  MD5("MD5");

  private final String algorithm;

  HashMethod(String algorithm) {
    this.algorithm = algorithm;
  }

  String algorithm() {
    return algorithm;
  }
}
