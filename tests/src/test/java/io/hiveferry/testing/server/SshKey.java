package io.hiveferry.testing.server;

import io.hiveferry.testing.Commands;
import java.nio.file.Path;

/** A key pair made by {@code ssh-keygen}, in OpenSSH's format. The passphrase may be empty. */
public record SshKey(Path file, String passphrase, String publicKey, String fingerprint) {
  public enum Type {
    ED25519("ed25519", 256),
    ECDSA("ecdsa", 256),
    RSA("rsa", 2048);

    private final String keygenName;
    private final int bits;

    Type(String keygenName, int bits) {
      this.keygenName = keygenName;
      this.bits = bits;
    }
  }

  public static SshKey generate(Path file, Type type, String passphrase) {
    Commands.output(
        "ssh-keygen", "-t", type.keygenName, "-b", type.bits, "-N", passphrase, "-f", file);
    return new SshKey(
        file,
        passphrase,
        Commands.output("cut", "-d", " ", "-f", "1,2", file + ".pub").strip(),
        Commands.output("ssh-keygen", "-l", "-f", file + ".pub").split(" ", -1)[1]);
  }
}
