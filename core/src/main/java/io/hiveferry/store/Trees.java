package io.hiveferry.store;

import static io.hiveferry.error.ErrorCode.SERVER_REFUSED;

import io.hiveferry.error.FerryException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Work on a folder and all below it. No link to a folder is followed. */
public final class Trees {
  private Trees() {}

  /** Lists folders at once. Each entry is named by its path in the store. */
  public static List<Entry> list(Source source, Collection<String> folders) {
    List<Entry> entries = Collections.synchronizedList(new ArrayList<>());
    Parallel.forEach(
        new ArrayList<>(folders),
        source.width(),
        folder -> {
          for (Entry entry : source.list(folder)) {
            if (entry.name().contains("/") || !Names.staysInside(entry.name())) {
              throw new FerryException(
                  SERVER_REFUSED,
                  "the listing of " + folder + " holds the impossible name " + entry.name(),
                  "Tell the server's owner.");
            }
            entries.add(entry.named(Names.join(folder, entry.name())));
          }
        });
    entries.sort(Comparator.comparing(Entry::name));
    return entries;
  }

  /** The given entries and all below them that is wanted, each folder before its content. */
  public static List<Entry> walk(Source source, List<Entry> tops, Predicate<Entry> wanted) {
    List<Entry> all = new ArrayList<>();
    for (List<Entry> level = tops; !level.isEmpty(); ) {
      all.addAll(level);
      level =
          list(
              source,
              level.stream()
                  .filter(Entry::isRealFolder)
                  .map(Entry::name)
                  .collect(Collectors.toList()));
      level.removeIf(wanted.negate());
    }
    return all;
  }

  /** Deletes files, links, and folders with their content. */
  public static void delete(Store store, List<Entry> tops) {
    List<Entry> all = walk(store, tops, entry -> true);
    Collections.reverse(all);
    List<Entry> files = new ArrayList<>(all);
    files.removeIf(Entry::isRealFolder);
    Parallel.forEach(files, store.width(), file -> store.delete(file.name()));
    all.stream().filter(Entry::isRealFolder).forEach(folder -> store.deleteFolder(folder.name()));
  }
}
