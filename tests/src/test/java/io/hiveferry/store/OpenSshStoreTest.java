package io.hiveferry.store;

import io.hiveferry.testing.server.OpenSsh;

class OpenSshStoreTest extends ServerStoreContract {
  OpenSshStoreTest() {
    super(OpenSsh.start());
  }
}
