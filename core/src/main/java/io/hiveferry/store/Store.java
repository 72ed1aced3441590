package io.hiveferry.store;

import java.util.List;
import java.util.Optional;

/**
 * One folder on a server or file system. Names are relative to it, may hold slashes, and are never
 * patterns. Every failure is a {@link io.hiveferry.error.FerryException}.
 *
 * <p>With a {@link #width} of 1, one thread at a time uses a store, and makes no other call while
 * an upload or download is open.
 */
public interface Store extends Source {
  /** Makes the folder and its parents, where they are missing. */
  default void makeFolder() {
    makeFolder("");
  }

  /** Likewise for a folder below this one. */
  void makeFolder(String name);

  /** What is directly in the folder, hidden names too. */
  default List<Entry> list() {
    return list("");
  }

  /** Starts a file, or empties one of that name. */
  Upload create(String name);

  /**
   * Starts a large file that travels over several channels, and may have holes until it is closed.
   * It cannot be resumed. Empty unless the server is known to allow that.
   */
  default Optional<Upload> createStriped(String name) {
    return Optional.empty();
  }

  /** Has a finished file written to the disk, where the store can be asked to. */
  default void flushToDisk(String name) {}

  /** Writes on into a file from an offset within it. Empty if this kind of store cannot. */
  Optional<Upload> resume(String name, long offset);

  /** Fails with TARGET_EXISTS if the new name is in use. */
  void rename(String from, String to);

  /** Renames over an existing file in one step. Changes nothing and says no if the store cannot. */
  boolean tryReplace(String from, String to);

  /** Removes a file. A missing one is no failure. */
  void delete(String name);

  /** Removes an empty folder. A missing one is no failure. */
  void deleteFolder(String name);
}
