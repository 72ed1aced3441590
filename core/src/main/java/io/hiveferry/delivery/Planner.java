package io.hiveferry.delivery;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Location;
import io.hiveferry.store.Store;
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
  static List<Entry> replaceableIn(Fields record) {
    return record.list(
        "file",
        item -> new Entry(item.text("name"), false, item.number("bytes"), item.number("time")));
  }

  void plan() {
    store.makeFolder();
    recovery.settleAll();
    Fields plan = Fields.create();
    run.writeTo(plan);
    RunFolder folder = state.run(run.id());
    folder.open(plan);
    try {
      checkNames(tryEachStep(), folder);
    } catch (FerryException e) {
      abandon(folder, e);
      throw e;
    }
  }

  /** Deleting comes first, on a name that is not there, so that no file is made that would stay. */
  private Listing tryEachStep() {
    String first = run.hiddenNames().fresh();
    String second = run.hiddenNames().fresh();
    attempt("delete", () -> store.delete(first));
    attempt("create", () -> store.create(first).close());
    attempt("rename", () -> store.rename(first, second));
    List<Entry> entries = new Claim(store, run).awaitFree();
    attempt("delete", () -> store.delete(second));
    if (entries.stream().noneMatch(entry -> entry.name().equals(second))) {
      throw new FerryException(
          ErrorCode.SERVER_REFUSED,
          location + " does not list our hidden files, so two statements could not see each other",
          "Ask the server's owner to list, and leave in place, names that start with '.ferry-'.");
    }
    return new Listing(store, location, run, entries);
  }

  private void checkNames(Listing listing, RunFolder folder) {
    Set<String> perhapsOurs = new HashSet<>();
    recovery.finishedRuns().values().forEach(journal -> perhapsOurs.addAll(journal.finalNames()));
    listing.requireNamesFree(perhapsOurs);
    if (run.overwrites()) {
      folder.write(
          RunFolder.REPLACEABLE,
          Fields.create()
              .putList(
                  "file",
                  listing.versions(),
                  (file, item) ->
                      item.put("name", file.name())
                          .put("bytes", file.size())
                          .put("time", file.modifiedMillis())));
    }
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
