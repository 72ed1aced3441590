package io.hiveferry.bench;

/** What the files benchmark copies, and which way. */
enum FilesCase {
  SMALL_UP,
  SMALL_DOWN,
  LARGE_UP,
  LARGE_DOWN;

  boolean isLarge() {
    return this == LARGE_UP || this == LARGE_DOWN;
  }

  boolean isUpload() {
    return this == SMALL_UP || this == LARGE_UP;
  }
}
