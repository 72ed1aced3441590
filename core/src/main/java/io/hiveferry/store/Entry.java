package io.hiveferry.store;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file or folder, as a store saw it. */
public final class Entry {
  private final String name;
  private final boolean folder;
  private final long size;
  private final long modifiedMillis;

  public Entry(String name, boolean folder, long size, long modifiedMillis) {
    this.name = name;
    this.folder = folder;
    this.size = size;
    this.modifiedMillis = modifiedMillis;
  }

  public String name() {
    return name;
  }

  public boolean isFolder() {
    return folder;
  }

  public long size() {
    return size;
  }

  /** By the server's clock, or 0 where it does not tell. */
  public long modifiedMillis() {
    return modifiedMillis;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Entry)) {
      return false;
    }
    Entry that = (Entry) other;
    return name.equals(that.name)
        && folder == that.folder
        && size == that.size
        && modifiedMillis == that.modifiedMillis;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, folder, size, modifiedMillis);
  }

  @Override
  public String toString() {
    return name + " (" + (folder ? "folder" : size + " bytes") + ")";
  }
}
