package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import io.hiveferry.error.FerryException;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Location;
import io.hiveferry.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One look at the target folder, from the side of one delivery. */
final class Listing {
  private static final int MOST_NAMES_SHOWN = 20;

  private final Store store;
  private final Location location;
  private final Run run;
  private final Map<String, Entry> entries = new TreeMap<>();

  Listing(Store store, Location location, Run run, List<Entry> entries) {
    this.store = store;
    this.location = location;
    this.run = run;
    entries.forEach(entry -> this.entries.put(entry.name(), entry));
  }

  static String abridged(Collection<String> names) {
    String shown = names.stream().limit(MOST_NAMES_SHOWN).collect(Collectors.joining(", "));
    int hidden = names.size() - MOST_NAMES_SHOWN;
    return hidden > 0 ? shown + " and " + hidden + " more" : shown;
  }

  /** The names that belong to the delivery. */
  List<String> delivered() {
    return entries.keySet().stream().filter(run.names()::includes).collect(Collectors.toList());
  }

  /** Each file of the delivery, with a time exact enough to tell two deliveries apart. */
  List<Entry> versions() {
    List<Entry> versions = new ArrayList<>();
    for (Entry entry : entries.values()) {
      if (run.names().includes(entry.name())) {
        if (entry.isFolder()) {
          throw new FerryException(
              TARGET_EXISTS,
              location.describe(entry.name()) + " is a folder, not a file to replace");
        }
        store.find(entry.name()).ifPresent(versions::add);
      }
    }
    return versions;
  }

  /** Asks again before it says no, since a listing may lag or round its sizes. */
  Optional<Long> sizeOf(String name, long expected) {
    Entry listed = entries.get(name);
    return listed != null && listed.size() == expected
        ? Optional.of(expected)
        : store.find(name).map(Entry::size);
  }

  /** Whether each file of a journal is as it was sent, or has been taken by the receiver. */
  boolean stillHolds(Journal journal) {
    return journal.renames().stream()
        .allMatch(file -> sizeOf(file.to, file.bytes).orElse(file.bytes) == file.bytes);
  }

  /** Fails if an INSERT INTO would meet files of its delivery, other than the excused ones. */
  void requireNamesFree(Collection<String> excused) {
    List<String> taken = delivered();
    taken.removeAll(excused);
    if (!taken.isEmpty() && !run.overwrites() && !run.names().differByRun()) {
      throw new FerryException(
          TARGET_EXISTS,
          location + " already has " + abridged(taken),
          "Use INSERT OVERWRITE to replace the delivery, or put {run} or {var:NAME} in"
              + " ferry.prefix to give each its own names.");
    }
  }
}
