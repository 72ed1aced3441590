package io.hiveferry.testing.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that other suites rely on do happen, as seen by {@code sftp} and {@code curl}. */
class TestServersTest {
  private static final int SIZE = 30_000_000;

  @TempDir Path local;
  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    byte[] bytes = new byte[SIZE];
    new Random(1).nextBytes(bytes);
    file = Files.write(local.resolve("data"), bytes);
  }

  @Test
  void openSshServesAgainAfterARestart() throws IOException {
    try (OpenSsh server = OpenSsh.start()) {
      server.stop();
      assertThat(sftp(server, "put " + file)).isNotZero();
      server.restart();
      assertThat(sftp(server, "put " + file)).isZero();
      assertThat(server.folder().resolve("data")).hasSameBinaryContentAs(file);
      assertThat(server.log()).contains("Accepted publickey", "written " + SIZE);
    }
  }

  @Test
  void openSshRefusesDeniedRequests() throws IOException {
    try (OpenSsh server = OpenSsh.builder().deny("mkdir").start()) {
      assertThat(sftp(server, "mkdir inbox")).isNotZero();
      assertThat(server.log()).contains("sent status Permission denied");
    }
  }

  @Test
  void openSshStopsWritingAtTheSizeLimit() throws IOException {
    try (OpenSsh server = OpenSsh.start()) {
      server.limitFileSize(100_000);
      assertThat(sftp(server, "put " + file)).isNotZero();
      assertThat(server.folder().resolve("data")).hasSize(100_000);
      assertThat(server.log()).contains("sent status Failure");
    }
  }

  @Test
  void vsftpdChecksThePassword() {
    try (Vsftpd server = Vsftpd.start()) {
      assertThat(curl("ftp:wrong", server.url(), "--epsv")).isNotZero();
      assertThat(server.log()).contains("530 Login incorrect");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--epsv", "--disable-epsv"})
  void theProxyCutsOneFtpTransferAndPassesTheNext(String mode) throws IOException {
    try (Vsftpd server = Vsftpd.start();
        FaultProxy proxy = FaultProxy.before(server)) {
      String login = server.user() + ":" + server.password();
      proxy.cutAfter(100_000);
      assertThat(curl(login, server.url(proxy), mode)).isNotZero();
      assertThat(Files.size(server.folder().resolve("data"))).isLessThan(100_000);
      assertThat(curl(login, server.url(proxy), mode)).isZero();
      assertThat(server.folder().resolve("data")).hasSameBinaryContentAs(file);
      assertThat(proxy.connections()).isEqualTo(2);
      assertThat(proxy.faults()).isOne();
    }
  }

  private int sftp(OpenSsh server, String command) throws IOException {
    Path batch = Files.writeString(local.resolve("batch"), command);
    return Commands.run(new ProcessBuilder(server.sftpCommand(batch))).status();
  }

  private int curl(String login, String url, String mode) {
    return Commands.run(
            Commands.builder("curl", "--noproxy", "*", mode, "-u", login, "-T", file, url + "/"))
        .status();
  }
}
