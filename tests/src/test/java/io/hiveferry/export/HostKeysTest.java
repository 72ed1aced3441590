package io.hiveferry.export;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.server.OpenSsh;
import io.hiveferry.testing.server.SshKey;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HostKeysTest extends ExportSuite {
  private OpenSsh server;

  @BeforeAll
  void startServerWithTwoKeys() {
    server = OpenSsh.builder().hostKeys(SshKey.Type.ED25519, SshKey.Type.RSA).start();
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  @Test
  void withNothingTrustedTheHostIsRefused() {
    assertRefusedBeforeAnyLogin(trustingNothing());
  }

  @Test
  void aWrongFingerprintIsRefused() {
    assertRefusedBeforeAnyLogin(trustingNothing().with("host-key", formerKey().fingerprint()));
  }

  @Test
  void aWrongKeyInKnownHostsIsRefused() {
    assertRefusedBeforeAnyLogin(trustingNothing().withFile("known-hosts", knownHosts(formerKey())));
  }

  @Test
  void theRsaFingerprintAloneIsEnough() {
    assertConnects(
        trustingNothing().with("host-key", server.hostKey(SshKey.Type.RSA).fingerprint()));
  }

  @Test
  void theRsaKeyAloneInKnownHostsIsEnough() {
    assertConnects(
        trustingNothing().withFile("known-hosts", knownHosts(server.hostKey(SshKey.Type.RSA))));
  }

  @Test
  void aHashedLineWithAPortIsUnderstood() {
    Path file = knownHosts(currentKey());
    Commands.output("ssh-keygen", "-H", "-f", file);
    assertThat(file).content().startsWith("|1|");
    assertConnects(trustingNothing().withFile("known-hosts", file));
  }

  @Test
  void anOldAndANewFingerprintMayBothBeListed() {
    assertConnects(
        trustingNothing()
            .with("host-key", formerKey().fingerprint() + ", " + currentKey().fingerprint()));
  }

  @Test
  void anOldAndANewKeyMayBothBeInKnownHosts() {
    assertConnects(
        trustingNothing().withFile("known-hosts", knownHosts(formerKey(), currentKey())));
  }

  private ExportTable trustingNothing() {
    return table(server, "id INT")
        .withLogin(server.passwordLogin())
        .without("host-key")
        .with("chunks", 1);
  }

  private SshKey currentKey() {
    return server.hostKey(SshKey.Type.ED25519);
  }

  private SshKey formerKey() {
    return shared.sftp.hostKey(SshKey.Type.ED25519);
  }

  private Path knownHosts(SshKey... keys) {
    return write(
        "known_hosts",
        Stream.of(keys)
            .map(key -> "[127.0.0.1]:%d %s\n".formatted(server.port(), key.publicKey()))
            .collect(joining()));
  }

  private void assertRefusedBeforeAnyLogin(ExportTable table) {
    int logged = server.log().length();
    assertRefused(ErrorCode.HOST_KEY_UNTRUSTED, () -> table.create().insert(DOOMED_QUERY))
        .contains(currentKey().fingerprint(), "ferry.host-key");
    assertThat(server.log().substring(logged))
        .contains("Connection from")
        .doesNotContain(server.user());
  }

  private static void assertConnects(ExportTable table) {
    assertSameRows(table.create().insert(ids(5)).csvRows(), idRows(5));
  }
}
