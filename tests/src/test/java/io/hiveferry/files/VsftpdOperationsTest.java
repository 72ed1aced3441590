package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.FileAction;
import io.hiveferry.testing.server.FaultProxy;
import io.hiveferry.testing.server.Vsftpd;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VsftpdOperationsTest extends ServerOperationsContract {
  VsftpdOperationsTest() {
    super(Vsftpd.start());
  }

  @Test
  void maxConnectionsBoundsTheLogins() {
    IntStream.range(0, 20).forEach(i -> write(there, "in/" + i, "x"));
    Map<String, String> login = server.login();
    login.put("ferry.max-connections", "2");
    try (FaultProxy proxy = FaultProxy.before(server)) {
      action.connecting(FileAction.connection(server.url(proxy), login));
      action.run(
          "<copy from='%1$s/%2$s/in/*' to='%1$s/%2$s/out'/>",
          server.url(proxy), there.getFileName());
      assertThat(proxy.connections()).isEqualTo(2);
    }
    assertThat(filesIn(there.resolve("out"))).hasSize(20);
  }
}
