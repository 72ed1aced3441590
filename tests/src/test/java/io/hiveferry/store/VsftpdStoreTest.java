package io.hiveferry.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.server.Vsftpd;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VsftpdStoreTest extends ServerStoreContract {
  VsftpdStoreTest() {
    super(Vsftpd.start());
  }

  @Test
  void activeModeWorksWherePassiveIsOff() {
    try (Vsftpd activeOnly = Vsftpd.start("pasv_enable=NO")) {
      Map<String, String> settings = activeOnly.settings("");
      settings.put("ferry.passive", "false");
      try (Store active = Stores.open(settings)) {
        send(active, "a.csv", new byte[3]);
        assertThat(active.list()).extracting(Entry::name).containsExactly("a.csv");
      }
    }
  }
}
