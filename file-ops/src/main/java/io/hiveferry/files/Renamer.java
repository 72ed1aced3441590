package io.hiveferry.files;

import static io.hiveferry.error.ErrorCode.CANCELLED;
import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import io.hiveferry.action.Meter;
import io.hiveferry.delivery.Batch;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Names;
import io.hiveferry.store.Parallel;
import io.hiveferry.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Moves files within one store. Each is at one of its two names at every moment. */
final class Renamer {
  private Renamer() {}

  /** Returns the files that the store would not rename, as between two disks, to be sent. */
  static List<Item> renameAll(
      Route route, List<Item> files, Existing existing, Batch batch, Meter meter) {
    List<Item> refused = Collections.synchronizedList(new ArrayList<>());
    Store target = route.target();
    Parallel.forEach(
        files.stream().map(file -> Names.parent(file.name)).distinct().collect(Collectors.toList()),
        target.width(),
        target::makeFolder);
    Parallel.forEach(
        files,
        target.width(),
        file -> {
          Store store = route.origin.store();
          try {
            String name = Names.join(route.to.name(), file.name);
            if (existing.has(file)) {
              replace(store, file.path(), name, Names.join(route.to.name(), batch.hiddenName()));
            } else {
              store.rename(file.path(), name);
            }
            meter.add(1, file.bytes);
          } catch (FerryException e) {
            if (e.code() == TARGET_EXISTS
                || e.code() == CANCELLED
                || !store.find(file.path()).isPresent()) {
              throw e;
            }
            file.fate = Item.Fate.SEND;
            refused.add(file);
          }
        });
    return refused;
  }

  /** Keeps the old file under a hidden name until the new one is in its place. */
  private static void replace(Store store, String from, String to, String hidden) {
    if (store.tryReplace(from, to)) {
      return;
    }
    store.rename(to, hidden);
    try {
      store.rename(from, to);
    } catch (FerryException e) {
      try {
        store.rename(hidden, to);
      } catch (FerryException stuck) {
        e.addSuppressed(stuck);
      }
      throw e;
    }
    store.delete(hidden);
  }
}
