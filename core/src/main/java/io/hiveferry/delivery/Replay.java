package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.PUBLISH_INTERRUPTED;

import io.hiveferry.delivery.Journal.Rename;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Store;
import java.util.ArrayList;
import java.util.List;

/** Carries a journal out, from wherever an earlier try stopped. */
final class Replay {
  private final Store store;
  private final Run run;
  private final RunFolder folder;
  private final Lease lease;
  private final Journal journal;
  private final List<String> visible = new ArrayList<>();
  private boolean changedNothing;

  Replay(Store store, Run run, RunFolder folder, Lease lease, Journal journal) {
    this.store = store;
    this.run = run;
    this.folder = folder;
    this.lease = lease;
    this.journal = journal;
  }

  /** For the run's own publisher, which has just seen every temporary file. */
  void fromStart() {
    changedNothing = true;
    perform(0);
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
    int done = 0;
    while (done < renames.size() && !store.find(renames.get(done).from).isPresent()) {
      visible.add(renames.get(done++).to);
    }
    for (Rename rename : renames.subList(done, renames.size())) {
      if (!store.find(rename.from).filter(file -> file.size() == rename.bytes).isPresent()) {
        return false;
      }
    }
    perform(done);
    return true;
  }

  /** After a failure: whether the target is certainly as it was, so the run can be dropped. */
  boolean changedNothing() {
    return changedNothing;
  }

  private void perform(int first) {
    try {
      for (Rename rename : journal.renames().subList(first, journal.renames().size())) {
        lease.requireHeld();
        move(rename);
        visible.add(rename.to);
        changedNothing = false;
      }
      for (String name : journal.obsolete()) {
        lease.requireHeld();
        store.delete(name);
      }
      lease.requireHeld();
      folder.touch(RunFolder.RENAMED);
    } catch (FerryException e) {
      changedNothing &= e.code().kind() == ErrorCode.Kind.REFUSAL;
      throw changedNothing ? e : interrupted(e);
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
