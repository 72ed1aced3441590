package io.hiveferry.files;

import static io.hiveferry.error.ErrorCode.BAD_SETTING;
import static io.hiveferry.error.ErrorCode.NO_MATCH;
import static io.hiveferry.error.ErrorCode.PATHS_CLASH;
import static io.hiveferry.error.ErrorCode.SERVER_REFUSED;

import io.hiveferry.action.Address;
import io.hiveferry.action.Endpoint;
import io.hiveferry.action.Step;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Parallel;
import io.hiveferry.store.Store;
import io.hiveferry.store.Trees;
import io.hiveferry.store.hadoop.HadoopStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;

/** The operation delete. A Hadoop file system whose trash is on keeps what it removes there. */
final class Delete implements Operation {
  private static final String NAMES = "names";

  private final Step step;
  private final Settings settings;
  private final Address path;
  private final Endpoint endpoint;

  Delete(Step step, Settings settings, Address path) {
    if (!path.isGlob() && path.location().path().isEmpty()) {
      throw new FerryException(
          BAD_SETTING, "<delete> names the root, " + path, "Check the variables in its path.");
    }
    this.step = step;
    this.settings = settings;
    this.path = path;
    this.endpoint = path.endpoint();
  }

  @Override
  public Fields run() {
    List<String> names =
        step.read(Step.Kind.PLAN)
            .map(plan -> plan.list(NAMES, item -> item.text("name")))
            .orElseGet(this::plan);
    if (step.execution().isDryRun()) {
      names.forEach(name -> step.note("would delete " + endpoint.locate(name)));
    } else {
      Store store = endpoint.store();
      AtomicInteger trashed = new AtomicInteger();
      List<Entry> doomed = Collections.synchronizedList(new ArrayList<>());
      // Hadoop's trash is not safe from two renames to one name at once.
      Parallel.forEach(
          names,
          endpoint.isOnHadoop() ? 1 : store.width(),
          name -> {
            Optional<Entry> entry = store.stat(name);
            if (entry.isPresent() && movedToTrash(entry.get())) {
              trashed.incrementAndGet();
            } else {
              entry.ifPresent(doomed::add);
            }
          });
      remove(doomed);
      step.note(
          String.format(
              "of %s, %d went to the trash and %d for good", path, trashed.get(), doomed.size()));
    }
    return Fields.create().put(Outcome.DELETED, names.size());
  }

  private List<String> plan() {
    List<Entry> matches = path.matches();
    if (matches.isEmpty() && path.isGlob() && !settings.valueOf(FileSettings.ALLOW_EMPTY)) {
      throw new FerryException(NO_MATCH, "nothing matches " + path);
    }
    for (Entry match : matches) {
      if (!settings.valueOf(FileSettings.RECURSIVE)
          && match.isRealFolder()
          && !endpoint.source().list(match.name()).isEmpty()) {
        throw new FerryException(
            PATHS_CLASH,
            endpoint.locate(match.name()) + " is a folder that is not empty",
            "Nothing was deleted; set recursive=\"true\" to delete its content too.");
      }
    }
    List<String> names = matches.stream().map(Entry::name).collect(Collectors.toList());
    step.write(
        Step.Kind.PLAN,
        Fields.create().putList(NAMES, names, (name, item) -> item.put("name", name)));
    return names;
  }

  private boolean movedToTrash(Entry entry) {
    // Hadoop would follow a link.
    if (!endpoint.isOnHadoop() || entry.isLink() || settings.valueOf(FileSettings.SKIP_TRASH)) {
      return false;
    }
    Configuration configuration = step.execution().caller().configuration();
    return onHadoop(
        "move to the trash",
        entry,
        (files, file) -> Trash.moveToAppropriateTrash(files, file, configuration));
  }

  private void remove(List<Entry> doomed) {
    if (endpoint.kind() != Endpoint.Kind.HADOOP) {
      Trees.delete(endpoint.store(), doomed);
      return;
    }
    for (Entry entry : doomed) {
      if (!onHadoop(
          "delete", entry, (files, file) -> files.delete(file, true) || !files.exists(file))) {
        throw new FerryException(SERVER_REFUSED, "cannot delete " + endpoint.locate(entry.name()));
      }
    }
  }

  private boolean onHadoop(
      String action, Entry entry, IOBiFunction<FileSystem, Path, Boolean> call) {
    Path file = endpoint.locate(entry.name()).hadoopPath();
    Configuration configuration = step.execution().caller().configuration();
    return HadoopStore.call(
        action, file, () -> call.apply(file.getFileSystem(configuration), file));
  }
}
