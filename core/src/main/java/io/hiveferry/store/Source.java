package io.hiveferry.store;

import java.util.List;
import java.util.Optional;

/** The reading half of a {@link Store}. The empty name is the folder itself. */
public interface Source extends AutoCloseable {
  /** What is directly in a folder, hidden names too. Links are not followed. */
  List<Entry> list(String folder);

  /** The file or folder of that name. For a link, what it leads to, marked as a link. */
  Optional<Entry> stat(String name);

  /** Empty if there is no file of that name. More exact in time than a listing. */
  default Optional<Entry> find(String name) {
    return stat(name).filter(entry -> !entry.isFolder());
  }

  /**
   * Reads a file from an offset to its end.
   *
   * @param expectedSize how far to read ahead; the file may turn out longer or shorter
   */
  Download open(String name, long offset, long expectedSize);

  /** How many calls may usefully be under way at once. Above 1, any thread may make them. */
  default int width() {
    return 1;
  }

  @Override
  void close();
}
