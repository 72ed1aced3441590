package io.hiveferry.format;

/** How rows are written. */
public enum Format {
  CSV(".csv"),
  JSON(".json");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  /** The part of a file's name before the codec's, with its dot. */
  public String extension() {
    return extension;
  }
}
