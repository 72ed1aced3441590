package io.hiveferry.sandbox.server;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** An SFTP server on a free loopback port, whose one account is confined to a folder. */
public final class SandboxSftpServer implements Closeable {
  public static final String USER = "partner";
  private static final String HOST = "127.0.0.1";

  private final SshServer server = SshServer.setUpDefaultServer();
  private final String fingerprint;

  /** Serves the folder, and writes the account's private key to a new file. */
  public SandboxSftpServer(Path folder, Path keyFile, SftpEventListener... observers)
      throws IOException {
    KeyPair hostKey;
    KeyPair clientKey;
    try {
      hostKey = newKey();
      clientKey = newKey();
      write(clientKey, keyFile);
    } catch (GeneralSecurityException e) {
      throw new IOException("This JDK cannot make an ECDSA key", e);
    }
    fingerprint = KeyUtils.getFingerPrint(hostKey.getPublic());
    server.setHost(HOST);
    server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
    server.setPublickeyAuthenticator(
        (user, key, session) ->
            user.equals(USER) && KeyUtils.compareKeys(key, clientKey.getPublic()));
    SftpSubsystemFactory sftp = new SftpSubsystemFactory();
    List.of(observers).forEach(sftp::addSftpEventListener);
    server.setSubsystemFactories(List.of(sftp));
    server.setFileSystemFactory(new VirtualFileSystemFactory(folder.toRealPath()));
    server.start();
  }

  /** With no slash at its end. */
  public String url() {
    return "sftp://" + HOST + ":" + server.getPort();
  }

  /** The host key, as {@code SHA256:...}. */
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public void close() throws IOException {
    server.stop(true);
  }

  private static KeyPair newKey() throws GeneralSecurityException {
    return KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256);
  }

  private static void write(KeyPair key, Path file) throws IOException, GeneralSecurityException {
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try (OutputStream out = Files.newOutputStream(file)) {
      OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, USER, null, out);
    }
  }
}
