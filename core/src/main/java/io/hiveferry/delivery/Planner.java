package io.hiveferry.delivery;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Location;
import io.hiveferry.store.Store;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds, with one login and before any row is read, whatever would make a run fail at its end. */
final class Planner {
  private final Store store;
  private final Location location;
  private final StateFolder state;
  private final Run run;
  private final Recovery recovery;

  Planner(Store store, Location location, StateFolder state, Run run, Consumer<String> notes) {
    this.store = store;
    this.location = location;
    this.state = state;
    this.run = run;
    this.recovery = new Recovery(store, state, run, notes);
  }

  /** The files that an overwrite saw when it was planned, and so may replace. */
  static List<Entry> replaceableIn(Fields plan) {
    return plan.list(
        "replaceable",
        item -> new Entry(item.text("name"), false, item.number("bytes"), item.number("time")));
  }

  void plan() {
    store.makeFolder();
    recovery.settleAll();
    Listing listing = new Listing(store, location, run, new Claim(store, run).awaitFree());
    Set<String> perhapsOurs = new HashSet<>();
    recovery.finishedRuns().values().forEach(journal -> perhapsOurs.addAll(journal.finalNames()));
    listing.requireNamesFree(perhapsOurs);

    Fields plan = Fields.create();
    run.writeTo(plan);
    plan.putList(
        "replaceable",
        run.overwrites() ? listing.versions() : Collections.emptyList(),
        (Entry file, Fields item) ->
            item.put("name", file.name())
                .put("bytes", file.size())
                .put("time", file.modifiedMillis()));
    RunFolder folder = state.run(run.id());
    folder.open(plan);
    try {
      tryEachStep();
    } catch (FerryException e) {
      abandon(folder, e);
      throw e;
    }
  }

  /** Deleting comes first, on a name that is not there, so that no file is made that would stay. */
  private void tryEachStep() {
    String first = run.hiddenNames().fresh();
    String second = run.hiddenNames().fresh();
    attempt("delete", () -> store.delete(first));
    attempt("create", () -> store.create(first).close());
    attempt("rename", () -> store.rename(first, second));
    attempt("delete", () -> store.delete(second));
  }

  private void attempt(String action, Runnable step) {
    try {
      step.run();
    } catch (FerryException e) {
      if (e.code().kind() != ErrorCode.Kind.REFUSAL) {
        throw e;
      }
      throw new FerryException(
          e.code(),
          "the account cannot " + action + " files in " + location + " (" + e.problem() + ")",
          "Ask for the rights to list, create, rename and delete there, or choose another folder.",
          e);
    }
  }

  private void abandon(RunFolder folder, FerryException failure) {
    try {
      if (folder.rename(Phase.OPEN.fileName(), Phase.ENDED.fileName()) && !failure.isTransient()) {
        recovery.remove(folder);
      }
    } catch (FerryException e) {
      failure.addSuppressed(e);
    }
  }
}
