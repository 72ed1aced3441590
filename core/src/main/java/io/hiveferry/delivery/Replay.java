package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.PUBLISH_INTERRUPTED;

import io.hiveferry.delivery.Journal.Rename;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Names;
import io.hiveferry.store.Parallel;
import io.hiveferry.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Carries a journal out, from wherever an earlier try stopped. */
final class Replay {
  /** How many renames of a copy may happen in any order. An export's go one by one. */
  private static final int LISTED_STRIDE = 1024;

  private final Store store;
  private final Run run;
  private final RunFolder folder;
  private final Lease lease;
  private final Journal journal;
  private final List<String> visible = Collections.synchronizedList(new ArrayList<>());
  private final int stride;
  private volatile boolean changedNothing;

  Replay(Store store, Run run, RunFolder folder, Lease lease, Journal journal) {
    this.store = store;
    this.run = run;
    this.folder = folder;
    this.lease = lease;
    this.journal = journal;
    this.stride = run.names().areListed() ? LISTED_STRIDE : 1;
  }

  /** For the run's own publisher, which has just seen every temporary file. */
  void fromStart() {
    changedNothing = true;
    perform(rename -> true);
  }

  /**
   * For a successor. Says no if the journal can no longer be carried out, because someone has
   * removed the claim or a file that was not yet due.
   */
  boolean resume() {
    if (folder.has(RunFolder.RENAMED)) {
      return true;
    }
    if (!new Claim(store, run).isHeld()) {
      return false;
    }
    // Only the temporary file tells, since the receiver may already have taken the final one.
    List<Rename> renames = journal.renames();
    Map<String, Long> waiting = new ConcurrentHashMap<>();
    Parallel.forEach(
        renames,
        store.width(),
        rename -> store.find(rename.from).ifPresent(file -> waiting.put(rename.from, file.size())));
    int notBegun = renames.size();
    for (int i = 0; i < renames.size(); i++) {
      Long size = waiting.get(renames.get(i).from);
      if (size == null && i < notBegun) {
        visible.add(renames.get(i).to);
      } else if (size != null && size == renames.get(i).bytes) {
        notBegun = Math.min(notBegun, (i / stride + 1) * stride);
      } else {
        return false;
      }
    }
    perform(rename -> waiting.containsKey(rename.from));
    return true;
  }

  /** After a failure: whether the target is certainly as it was, so the run can be dropped. */
  boolean changedNothing() {
    return changedNothing;
  }

  private void perform(Predicate<Rename> due) {
    try {
      List<Rename> renames = journal.renames();
      Set<String> folders = new TreeSet<>();
      renames.stream().filter(due).forEach(rename -> folders.add(Names.parent(rename.to)));
      folders.remove("");
      Parallel.forEach(new ArrayList<>(folders), store.width(), store::makeFolder);
      for (int first = 0; first < renames.size(); first += stride) {
        List<Rename> group =
            new ArrayList<>(renames.subList(first, Math.min(first + stride, renames.size())));
        group.removeIf(due.negate());
        Parallel.forEach(group, store.width(), this::publish);
      }
      for (String name : journal.obsolete()) {
        lease.requireHeld();
        store.delete(name);
      }
      lease.requireHeld();
      folder.touch(RunFolder.RENAMED);
    } catch (FerryException e) {
      doubtUnlessRefused(e);
      throw changedNothing ? e : interrupted(e);
    }
  }

  private void publish(Rename rename) {
    try {
      lease.requireHeld();
      move(rename);
    } catch (FerryException e) {
      doubtUnlessRefused(e);
      throw e;
    }
    visible.add(rename.to);
    changedNothing = false;
  }

  private void doubtUnlessRefused(FerryException failure) {
    if (failure.code().kind() != ErrorCode.Kind.REFUSAL) {
      changedNothing = false;
    }
  }

  private void move(Rename rename) {
    if (run.overwrites() && store.find(rename.to).isPresent()) {
      if (store.tryReplace(rename.from, rename.to)) {
        return;
      }
      // A rename, not a deletion: if the server refuses renames, the old file stays.
      store.rename(rename.to, run.hiddenNames().fresh());
      changedNothing = false;
    }
    store.rename(rename.from, rename.to);
  }

  private FerryException interrupted(FerryException cause) {
    return new FerryException(
        PUBLISH_INTERRUPTED,
        String.format(
            "publishing stopped with %d of %d files visible%s, because %s",
            visible.size(),
            journal.renames().size(),
            visible.isEmpty() ? "" : " (" + Listing.abridged(visible) + ")",
            cause.problem()),
        "Mend that, leave the folder as it is, and run the statement again to finish the delivery.",
        cause);
  }
}
