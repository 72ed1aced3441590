package io.hiveferry.store;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file or folder, as a store saw it. */
public final class Entry {
  /** The size where the store does not tell. */
  public static final long UNKNOWN_SIZE = -1;

  private final String name;
  private final boolean folder;
  private final long size;
  private final long modifiedMillis;
  private final boolean link;

  public Entry(String name, boolean folder, long size, long modifiedMillis) {
    this(name, folder, size, modifiedMillis, false);
  }

  private Entry(String name, boolean folder, long size, long modifiedMillis, boolean link) {
    this.link = link;
    this.name = name;
    this.folder = folder;
    this.size = size;
    this.modifiedMillis = modifiedMillis;
  }

  /** A link that leads nowhere, or a pipe or device: a name with no content to copy. */
  public static Entry brokenLink(String name) {
    return new Entry(name, false, UNKNOWN_SIZE, 0, true);
  }

  public Entry named(String other) {
    return new Entry(other, folder, size, modifiedMillis, link);
  }

  public Entry asLink() {
    return new Entry(name, folder, size, modifiedMillis, true);
  }

  public boolean isLink() {
    return link;
  }

  /** A folder, and not a link to one. */
  public boolean isRealFolder() {
    return folder && !link;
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
