package io.hiveferry.store;

import io.hiveferry.testing.Scratch;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;

class LocalDiskStoreTest extends StoreContract {
  private final Scratch scratch = new Scratch();
  private final Path root = scratch.folder("root");

  @Override
  Map<String, String> settings(String subfolder) {
    return Map.of("ferry.url", "file://" + root + "/" + subfolder);
  }

  @Override
  Path root() {
    return root;
  }

  @Override
  boolean replacesInOneStep() {
    return false;
  }

  @AfterAll
  void removeFiles() {
    scratch.close();
  }
}
