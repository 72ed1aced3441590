package io.hiveferry.files;

import io.hiveferry.testing.FileAction;
import io.hiveferry.testing.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;

/** For a store that needs no server. */
abstract class DiskOperationsContract extends OperationsContract {
  private final Scratch scratch = new Scratch();
  private final String fileSystem;

  DiskOperationsContract(String fileSystem) {
    this.fileSystem = fileSystem;
  }

  @Override
  Path root() {
    return scratch.root();
  }

  @Override
  String rootUrl() {
    return fileSystem + root();
  }

  @Override
  FileAction newAction(String stateFolder) {
    return MortalFileSystem.action(stateFolder);
  }

  @AfterAll
  void removeFiles() {
    scratch.close();
  }
}
