package io.hiveferry.files;

import static io.hiveferry.error.ErrorCode.BAD_SETTING;
import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import io.hiveferry.action.Address;
import io.hiveferry.action.Endpoint;
import io.hiveferry.action.Step;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Names;
import io.hiveferry.store.Parallel;
import io.hiveferry.store.Store;
import io.hiveferry.store.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The last part of a move: deletes or archives the sources whose content is at the target. */
final class SourceRemoval {
  private final Step step;
  private final Endpoint origin;
  private final DropRule rule;
  private final Optional<Address> archive;
  private final boolean replaces;

  SourceRemoval(Step step, Settings settings, Endpoint origin, DropRule rule) {
    this.step = step;
    this.origin = origin;
    this.rule = rule;
    this.replaces = settings.valueOf(FileSettings.ON_EXISTING) == FileSettings.OnExisting.REPLACE;
    this.archive =
        settings
            .find(FileSettings.ARCHIVE_TO)
            .map(any -> step.execution().endpoints().target(settings, FileSettings.ARCHIVE_TO));
    if (archive.isPresent() && !archive.get().endpoint().equals(origin)) {
      throw new FerryException(
          BAD_SETTING, "archive-to must be on the store and the connection of the source");
    }
  }

  Optional<Address> archive() {
    return archive;
  }

  /** Refuses, before anything is published, an archive in which a source would find no place. */
  void requireRoom(Cargo cargo, String hiddenName) {
    if (!archive.isPresent()) {
      return;
    }
    Route route = new Route(origin, archive.get());
    route.target().makeFolder();
    Existing archived = new Existing(route, cargo, route.target().list());
    archived.requireOtherThanSources(cargo.files, hiddenName);
    for (Item file : cargo.files) {
      if (archived.has(file) && file.fate != Item.Fate.SKIP && !replaces) {
        throw new FerryException(
            TARGET_EXISTS,
            "the archive already has " + route.targetOf(file),
            "Put the date in archive-to, or set on-existing to replace.");
      }
    }
  }

  void remove(Cargo cargo) {
    Store store = origin.store();
    Parallel.forEach(cargo.with(Item.Fate.SEND, Item.Fate.SAME), store.width(), this::remove);
    removeDoneFiles(cargo);
    List<Item> folders = new ArrayList<>(cargo.folders);
    Collections.reverse(folders);
    for (Item folder : folders) {
      if (store.stat(folder.path()).isPresent() && store.list(folder.path()).isEmpty()) {
        store.deleteFolder(folder.path());
      }
    }
  }

  private void remove(Item file) {
    Store store = origin.store();
    Optional<Entry> now = store.find(file.path());
    // A link breaks when the file that it leads to is removed first.
    boolean brokenLink = file.source.isLink() && now.map(e -> e.size() < 0).orElse(true);
    if (now.isPresent() && !file.isAsSeen(now.get()) && !brokenLink) {
      step.note("kept " + origin.locate(file.path()) + ", which has changed since it was copied");
    } else if (now.isPresent() && archive.isPresent()) {
      String name = Names.join(archive.get().name(), file.name);
      store.makeFolder(Names.parent(name));
      if (replaces) {
        store.delete(name);
      }
      store.rename(file.path(), name);
    } else if (now.isPresent() || brokenLink) {
      store.delete(file.path());
    }
  }

  /** A done file that stayed would vouch for the next upload of that name. */
  private void removeDoneFiles(Cargo cargo) {
    Set<String> doneFiles = new HashSet<>();
    cargo.files.forEach(file -> rule.doneFileOf(file.path()).ifPresent(doneFiles::add));
    Set<String> folders = doneFiles.stream().map(Names::parent).collect(Collectors.toSet());
    for (Entry left : Trees.list(origin.source(), folders)) {
      if (!left.isFolder() && !rule.isDoneFile(left.name())) {
        rule.doneFileOf(left.name()).ifPresent(doneFiles::remove);
      }
    }
    Parallel.forEach(new ArrayList<>(doneFiles), origin.store().width(), origin.store()::delete);
  }
}
