package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.DELIVERY_BUSY;

import io.hiveferry.error.FerryException;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Location;
import io.hiveferry.store.Store;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Gives a run's files their final names: all of them, now or through the journal, or none. */
final class Publisher {
  private final Store store;
  private final Location location;
  private final Run run;
  private final RunFolder folder;
  private final Recovery recovery;
  private final Claim claim;
  private final Consumer<String> notes;

  Publisher(Store store, Location location, StateFolder state, Run run, Consumer<String> notes) {
    this.store = store;
    this.location = location;
    this.run = run;
    this.folder = state.run(run.id());
    this.recovery = new Recovery(store, state, run, notes);
    this.claim = new Claim(store, run);
    this.notes = notes;
  }

  void publish(Roll roll) {
    try (Lease lease =
        Lease.take(folder, Phase.OPEN.fileName(), run.timeout()).orElseThrow(run::isOver)) {
      Optional<Journal> journal;
      try {
        journal = prepare(roll);
      } catch (FerryException e) {
        throw abandon(lease, e);
      }
      if (journal.isPresent()) {
        carryOut(journal.get(), lease);
        report(journal.get());
      }
      cleanUp(lease);
    }
  }

  /** Empty if these rows have arrived already. */
  private Optional<Journal> prepare(Roll roll) {
    roll.requireEveryTask();
    Listing listing = new Listing(store, location, run, claim.take());
    if (adoptFinishedRun(roll, listing)) {
      return Optional.empty();
    }
    roll.requireWholeFiles(listing);
    listing.requireNamesFree(Collections.emptySet());
    List<Journal.Rename> renames = roll.renames();
    List<String> obsolete = Collections.emptyList();
    if (run.overwrites()) {
      requireSeenBefore(listing);
      obsolete = listing.delivered();
      obsolete.removeAll(renames.stream().map(rename -> rename.to).collect(Collectors.toSet()));
    }
    Journal journal = new Journal(renames, obsolete, roll.rows());
    folder.write(RunFolder.JOURNAL, journal.toFields());
    return Optional.of(journal);
  }

  /** A retry of a statement whose delivery was finished meanwhile must not send it again. */
  private boolean adoptFinishedRun(Roll roll, Listing listing) {
    for (Map.Entry<RunFolder, Journal> earlier : recovery.finishedRuns().entrySet()) {
      Journal journal = earlier.getValue();
      boolean stillStands =
          listing.stillHolds(journal)
              && (!run.overwrites() || journal.finalNames().containsAll(listing.delivered()));
      if (stillStands && journal.rows().matches(roll.rows())) {
        if (earlier.getKey().rename(Phase.FINISHED.fileName(), Phase.ENDED.fileName())) {
          earlier.getKey().delete();
          notes.accept("These rows are those of the finished delivery, so they are not sent again");
          return true;
        }
      } else if (run.overwrites() || !run.names().differByRun()) {
        // New rows are to take its names, so no later statement can be its retry.
        earlier.getKey().rename(Phase.FINISHED.fileName(), Phase.ENDED.fileName());
      }
    }
    return false;
  }

  private void requireSeenBefore(Listing listing) {
    Set<Entry> seen =
        new HashSet<>(
            Planner.replaceableIn(folder.read(RunFolder.REPLACEABLE).orElseThrow(run::isOver)));
    for (Entry file : listing.versions()) {
      if (!seen.contains(file)) {
        throw new FerryException(
            DELIVERY_BUSY,
            location.describe(file.name()) + " arrived while this statement ran",
            "Nothing was published; run the statement again if it is to replace that delivery.");
      }
    }
  }

  void carryOut(Journal journal, Lease lease) {
    Replay replay = new Replay(store, run, folder, lease, journal);
    try {
      replay.fromStart();
    } catch (FerryException e) {
      if (replay.changedNothing()) {
        throw abandon(lease, e);
      }
      try {
        lease.moveTo(Phase.INTERRUPTED);
      } catch (FerryException unrecorded) {
        e.addSuppressed(unrecorded);
      }
      throw e;
    }
  }

  private void report(Journal journal) {
    notes.accept(
        String.format(
            "Delivered %d rows to %s as %s",
            journal.rows().count(), location, Listing.abridged(journal.finalNames())));
  }

  /** The delivery is whole by now, so a failure here must not fail the statement. */
  private void cleanUp(Lease lease) {
    try {
      boolean swept = false;
      try {
        claim.release();
        run.hiddenNames().sweep(store);
        swept = true;
      } finally {
        if (lease.moveTo(Phase.ENDED) && swept) {
          folder.delete();
        }
      }
    } catch (FerryException e) {
      notes.accept("Temporary files stay until the next INSERT, because " + e.problem());
    }
  }

  FerryException abandon(Lease lease, FerryException failure) {
    try {
      // After a lost connection the next run sweeps, so that this one does not wait as long again.
      if (lease.moveTo(Phase.ENDED) && !failure.isTransient()) {
        claim.release();
        recovery.remove(folder);
      }
    } catch (FerryException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }
}
