package io.hiveferry.export;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.sandbox.server.SandboxFtpServer;
import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.reader.Delivered;
import io.hiveferry.testing.server.OpenSsh;
import io.hiveferry.testing.server.SshKey;
import io.hiveferry.testing.server.TestServer;
import io.hiveferry.testing.server.Vsftpd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest extends ExportSuite {
  @Test
  void sftpTakesAPassword() {
    assertDelivers(table("id INT").withLogin(shared.sftp.passwordLogin()));
  }

  @ParameterizedTest
  @CsvSource({"RSA, ''", "RSA, open sesame", "ED25519, open sesame", "ECDSA, ''"})
  void sftpTakesAKey(SshKey.Type type, String passphrase) {
    SshKey key = shared.sftp.authorizeNewKey(type, passphrase);
    assertDelivers(table("id INT").withLogin(shared.sftp.keyLogin(key)));
  }

  @Test
  void theUsersOwnKeyAndKnownHostsAreTheDefault() throws IOException {
    Path ssh = Files.createDirectory(shared.userHome.resolve(".ssh"));
    try {
      Files.copy(shared.sftp.authorizeNewKey(SshKey.Type.RSA, "").file(), ssh.resolve("id_rsa"));
      Files.copy(shared.sftp.knownHosts(), ssh.resolve("known_hosts"));
      assertDelivers(table("id INT").without("key-file").without("host-key"));
    } finally {
      PathUtils.deleteDirectory(ssh);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\r\n"})
  void aPasswordFileMayEndInAnyWay(String lineEnd) {
    Path file = write("password", shared.ftp.password() + lineEnd);
    assertDelivers(table(shared.ftp, "id INT").withFile("password-file", file));
  }

  @ParameterizedTest
  @CsvSource({"true, PASV|EPSV, PORT|EPRT", "false, PORT|EPRT, PASV|EPSV"})
  void ftpIsPassiveOrActive(boolean passive, String used, String unused) {
    try (Vsftpd server = Vsftpd.start()) {
      assertDelivers(table(server, "id INT").with("passive", passive));
      assertThat(server.log())
          .containsPattern("\"(" + used + ")")
          .doesNotContainPattern("\"(" + unused + ")");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sftp", "ftp"})
  void thePathCanStartAtTheServersRoot(String scheme) {
    ExportTable table = table(server(scheme), "id INT").with("user-is-root", false);
    assertDelivers(table.with("url", server(scheme).url() + table.folder()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sftp", "ftp"})
  void missingFoldersAreMade(String scheme) {
    ExportTable table = table(server(scheme), "id INT");
    table
        .with("url", server(scheme).url() + "/" + table.name() + "/a%20b/c/")
        .create()
        .insert(ids(5));
    assertSameRows(Delivered.csvRows(table.folder().resolve("a b/c")), idRows(5));
  }

  @Test
  void aHadoopFileSystemIsATargetToo() {
    ExportTable table = table("id INT").withLogin(Map.of()).with("url", local.toUri());
    table.create().insert(ids(9)).overwrite(ids(5));
    assertThat(Delivered.names(local))
        .containsExactly(table.fileName("0-2.csv.gz"), table.fileName("1-2.csv.gz"));
    assertSameRows(Delivered.csvRows(local), idRows(5));
  }

  @Test
  void theSandboxsFtpServerTakesADelivery() throws IOException {
    try (SandboxFtpServer server = new SandboxFtpServer(local, shared.ftp.password())) {
      table(shared.ftp, "id INT")
          .with("url", server.url())
          .with("user", SandboxFtpServer.USER)
          .create()
          .insert(ids(9))
          .overwrite(ids(5));
      assertSameRows(Delivered.csvRows(local), idRows(5));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "AuthenticationMethods any",
    "PasswordAuthentication no",
    "'AuthenticationMethods publickey,password publickey,keyboard-interactive'"
  })
  void aWrongSftpPasswordIsTriedOnceBeforeTheQueryRuns(String config) {
    try (OpenSsh server = OpenSsh.builder().config(config).start()) {
      ExportTable table = table(server, "id INT");
      assertWrongPasswordRefused(
          config.contains("publickey") ? table : table.without("key-file"), server);
      assertThat(server.log()).containsOnlyOnce("Failed ");
    }
  }

  @Test
  void aWrongFtpPasswordIsTriedOnceBeforeTheQueryRuns() {
    try (Vsftpd server = Vsftpd.start()) {
      assertWrongPasswordRefused(table(server, "id INT"), server);
      assertThat(server.log()).containsOnlyOnce("FAIL LOGIN");
    }
  }

  @Test
  void aWrongPassphraseIsNamed() {
    SshKey key = shared.sftp.authorizeNewKey(SshKey.Type.ED25519, "open sesame");
    ExportTable table =
        table("id INT")
            .withLogin(shared.sftp.keyLogin(key))
            .withFile("passphrase-file", write("wrong", "barley"))
            .create();
    assertRefused(ErrorCode.BAD_KEY, () -> table.insert(DOOMED_QUERY)).contains("passphrase");
  }

  @Test
  void aMissingKeyFileIsNamed() {
    ExportTable table = table("id INT").withFile("key-file", local.resolve("absent.key"));
    assertRefused(ErrorCode.SECRET_UNREADABLE, () -> table.create().insert(DOOMED_QUERY))
        .contains("absent.key");
  }

  @ParameterizedTest
  @CsvSource({
    "sftp, '', ACCESS_DENIED",
    "sftp, /below, ACCESS_DENIED",
    "ftp, '', ACCESS_DENIED",
    // vsftpd does not say why it makes no folder.
    "ftp, /below, SERVER_REFUSED"
  })
  void aFolderThatCannotBeWrittenFailsBeforeTheQueryRuns(
      String scheme, String below, ErrorCode code) throws IOException {
    ExportTable table = table(server(scheme), "id INT");
    table.with("url", server(scheme).url() + "/" + table.name() + below).create();
    Files.createDirectory(
        table.folder(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r-xr-xr-x")));
    assertRefused(code, () -> table.insert(DOOMED_QUERY)).contains(table.name());
  }

  @Test
  void aServerThatIsDownFailsBeforeTheQueryRuns() {
    try (Vsftpd server = Vsftpd.start()) {
      ExportTable table = table(server, "id INT").create();
      server.stop();
      assertRefused(ErrorCode.CONNECTION_FAILED, () -> table.insert(DOOMED_QUERY))
          .contains("127.0.0.1:" + server.port());
    }
  }

  private void assertWrongPasswordRefused(ExportTable table, TestServer server) {
    table.withFile("password-file", write("password", "wrong")).create();
    assertRefused(ErrorCode.LOGIN_REFUSED, () -> table.insert(DOOMED_QUERY))
        .contains(server.user(), "127.0.0.1", "password");
  }

  private static void assertDelivers(ExportTable table) {
    assertSameRows(table.create().insert(ids(5)).csvRows(), idRows(5));
  }
}
