package io.hiveferry.store;

import java.util.List;
import java.util.Optional;

/**
 * One folder on a server or file system. Names are relative to it, and are never patterns. Every
 * failure is a {@link io.hiveferry.error.FerryException}.
 *
 * <p>One thread at a time uses a store, and makes no other call while an upload is open.
 */
public interface Store extends AutoCloseable {
  /** Makes the folder and its parents, where they are missing. */
  void makeFolder();

  /** What is directly in the folder, hidden names too. */
  List<Entry> list();

  /** Empty if there is no file of that name. More exact in time than a listing. */
  Optional<Entry> find(String name);

  /** Starts a file, or empties one of that name. */
  Upload create(String name);

  /** Writes on into a file from an offset within it. Empty if this kind of store cannot. */
  Optional<Upload> resume(String name, long offset);

  /** Fails with TARGET_EXISTS if the new name is in use. */
  void rename(String from, String to);

  /** Renames over an existing file in one step. Changes nothing and says no if the store cannot. */
  boolean tryReplace(String from, String to);

  /** Removes a file. A missing one is no failure. */
  void delete(String name);

  @Override
  void close();
}
