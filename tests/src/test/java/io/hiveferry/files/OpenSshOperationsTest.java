package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.testing.FileAction;
import io.hiveferry.testing.server.OpenSsh;
import io.hiveferry.testing.server.Vsftpd;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenSshOperationsTest extends ServerOperationsContract {
  OpenSshOperationsTest() {
    super(OpenSsh.start());
  }

  @ParameterizedTest
  @CsvSource({"10,8", "1,1"})
  void aLargeFileUsesAsManyChannelsAsTheServerGrants(int sessions, int channels) {
    String text = "0123456789".repeat(900_000) + "end";
    write(here, "large", text);
    try (OpenSsh limited = OpenSsh.builder().config("MaxSessions " + sessions).start()) {
      action.connecting(FileAction.connection(limited.url(), limited.login()));
      action.run("<copy from='%s/large' to='%s/out'/>", here, limited.url());
      assertThat(filesIn(limited.folder().resolve("out")).equals(Map.of("large", text))).isTrue();
      assertThat(limited.log().lines().filter(line -> line.startsWith("session opened")))
          .hasSize(channels);
      assertThat(limited.log().lines().filter(line -> line.startsWith("Accepted publickey")))
          .hasSize(1);
    }
  }

  @Test
  void aSourceThatMayNotBeDeletedFailsTheMoveAfterItsCopyArrived() {
    try (OpenSsh readOnly = OpenSsh.builder().deny("remove").start()) {
      write(readOnly.folder(), "a.csv", "1");
      action.connecting(FileAction.connection(readOnly.url(), readOnly.login()));
      assertThatThrownBy(
              () -> action.run("<move from='%s/a.csv' to='%s/out'/>", readOnly.url(), here))
          .hasMessageContainingAll("ACCESS_DENIED", "delete", "a.csv");
      assertThat(filesIn(here.resolve("out"))).isEqualTo(Map.of("a.csv", "1"));
    }
  }

  @Test
  void filesPassFromSftpToFtp() {
    write(there, "in/sub/a.csv", "1");
    try (Vsftpd ftp = Vsftpd.start()) {
      action.connecting(
          FileAction.connection(server.url(), server.login())
              + FileAction.connection(ftp.url(), ftp.login()));
      action.run("<move from='%s/in' to='%s/out'/>", url, ftp.url());
      assertThat(filesIn(ftp.folder())).isEqualTo(Map.of("out/in/sub/a.csv", "1"));
      assertThat(there).isEmptyDirectory();
    }
  }
}
