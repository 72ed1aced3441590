package io.hiveferry.files;

import org.junit.jupiter.api.AfterAll;
import io.hiveferry.testing.FileAction;
import java.nio.file.Path;
import io.hiveferry.testing.Scratch;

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
