package io.hiveferry.files;

import static io.hiveferry.error.ErrorCode.TARGET_EXISTS;

import io.hiveferry.action.Address;
import io.hiveferry.action.Step;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Names;
import io.hiveferry.store.Store;
import java.util.Optional;

/** The operations mkdir and touch. Both make missing parents, and neither removes any content. */
final class Create {
  private Create() {}

  static Operation folder(Step step, Address path) {
    return () -> {
      Store store = path.endpoint().store();
      if (store.find(path.name()).isPresent()) {
        throw new FerryException(TARGET_EXISTS, path + " is a file, not a folder");
      }
      return make(step, path, () -> store.makeFolder(path.name()));
    };
  }

  static Operation emptyFile(Step step, Address path) {
    return () -> {
      Store store = path.endpoint().store();
      Optional<Entry> existing = store.stat(path.name());
      if (existing.filter(Entry::isFolder).isPresent()) {
        throw new FerryException(TARGET_EXISTS, path + " is a folder, not a file");
      }
      if (existing.filter(file -> file.size() != 0).isPresent()) {
        step.note("left " + path + " as it is, since it has content");
        return Fields.create();
      }
      return make(
          step,
          path,
          () -> {
            store.makeFolder(Names.parent(path.name()));
            store.create(path.name()).close();
          });
    };
  }

  private static Fields make(Step step, Address path, Runnable change) {
    if (step.execution().isDryRun()) {
      step.note("would make " + path);
    } else {
      change.run();
      step.note("made " + path);
    }
    return Fields.create();
  }
}
