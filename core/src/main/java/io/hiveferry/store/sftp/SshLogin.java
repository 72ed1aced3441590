package io.hiveferry.store.sftp;

import static io.hiveferry.error.ErrorCode.BAD_KEY;
import static io.hiveferry.error.ErrorCode.HOST_KEY_UNTRUSTED;
import static io.hiveferry.error.ErrorCode.LOGIN_REFUSED;
import static io.hiveferry.error.ErrorCode.NO_COMMON_ALGORITHM;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchSessionDisconnectException;
import com.jcraft.jsch.JSchUnknownHostKeyException;
import com.jcraft.jsch.Session;
import io.hiveferry.error.FerryException;
import io.hiveferry.secret.Secret;
import io.hiveferry.store.Server;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Logs in to an SSH server, once its host key has proved to be a trusted one. */
public final class SshLogin {
  private static final List<String> HOST_KEY_ALGORITHMS =
      Arrays.asList(
          "ssh-ed25519",
          "ecdsa-sha2-nistp256",
          "ecdsa-sha2-nistp384",
          "ecdsa-sha2-nistp521",
          "rsa-sha2-512",
          "rsa-sha2-256");

  private final Server server;
  private final Set<String> hostKeys;
  private final @Nullable Secret password;
  private final @Nullable Secret key;
  private final @Nullable Secret passphrase;

  public SshLogin(
      Server server,
      Set<String> hostKeys,
      @Nullable Secret password,
      @Nullable Secret key,
      @Nullable Secret passphrase) {
    this.server = server;
    this.hostKeys = hostKeys;
    this.password = password;
    this.key = key;
    this.passphrase = passphrase;
  }

  Server server() {
    return server;
  }

  /**
   * A server shows one of its keys per connection, and a fingerprint does not tell a key's type. So
   * after an untrusted key we ask for the other types, all before any login.
   */
  SshSession connect() {
    JSch client = clientWithKey();
    List<String> algorithms = new ArrayList<>(HOST_KEY_ALGORITHMS);
    List<String> offered = new ArrayList<>();
    while (!algorithms.isEmpty()) {
      Session session = newSession(client, algorithms);
      SshSession ssh = new SshSession(session, server);
      try {
        ssh.connect();
        return ssh;
      } catch (JSchException e) {
        ssh.close();
        if (e instanceof JSchAlgoNegoFailException && !offered.isEmpty()) {
          break;
        }
        if (!(e instanceof JSchUnknownHostKeyException)) {
          throw explain(e);
        }
        HostKey shown = session.getHostKey();
        offered.add(HostKeys.fingerprintOf(shown) + " (" + shown.getType() + ")");
        String family = shown.getType().equals("ssh-rsa") ? "rsa-" : shown.getType();
        if (!algorithms.removeIf(name -> name.startsWith(family)) || hostKeys.isEmpty()) {
          break;
        }
      }
    }
    throw new FerryException(
        HOST_KEY_UNTRUSTED,
        String.format(
            "the host key of %s is %s: it offers %s",
            server.address(),
            hostKeys.isEmpty() ? "unknown" : "not a trusted one",
            String.join(" and ", offered)));
  }

  private JSch clientWithKey() {
    JSch client = new JSch();
    if (key == null) {
      return client;
    }
    try {
      client.addIdentity("key", key.bytes(), null, passphrase == null ? null : passphrase.bytes());
    } catch (JSchException | RuntimeException e) {
      // The cause may quote the key.
      throw new FerryException(
          BAD_KEY,
          "the private key cannot be read",
          "Give the private key, not the .pub file, in OpenSSH, PEM or PuTTY format, and check its"
              + " passphrase.");
    }
    if (client.getIdentityRepository().getIdentities().firstElement().isEncrypted()) {
      throw passphrase == null
          ? new FerryException(
              BAD_KEY,
              "the private key has a passphrase",
              "Set ferry.passphrase-file or ferry.passphrase-alias.")
          : new FerryException(BAD_KEY, "the passphrase does not open the private key");
    }
    return client;
  }

  private Session newSession(JSch client, List<String> hostKeyAlgorithms) {
    Session session;
    try {
      session =
          client.getSession(server.user(), server.location().host(), server.location().port());
    } catch (JSchException e) {
      throw explain(e);
    }
    session.setHostKeyRepository(new HostKeyCheck(hostKeys));
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("server_host_key", String.join(",", hostKeyAlgorithms));
    List<String> methods = new ArrayList<>();
    if (key != null) {
      methods.add("publickey");
      // Asking first whether the server would take the key costs a round trip.
      session.setConfig("enable_pubkey_auth_query", "no");
    }
    if (password != null) {
      methods.add("password,keyboard-interactive");
      session.setUserInfo(new PasswordOnce(password));
      if (key == null) {
        // JSch would open a second keyboard-interactive dialogue before it asks us.
        session.setConfig("MaxAuthTries", "1");
      }
    }
    session.setConfig("PreferredAuthentications", String.join(",", methods));
    return session;
  }

  private FerryException explain(JSchException e) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof JSchAlgoNegoFailException) {
      JSchAlgoNegoFailException lists = (JSchAlgoNegoFailException) e;
      return new FerryException(
          NO_COMMON_ALGORITHM,
          String.format(
              "for %s, %s offers %s and we accept %s",
              lists.getAlgorithmName(),
              server.address(),
              lists.getServerProposal(),
              lists.getJSchProposal()),
          e);
    }
    boolean thrownOut =
        e instanceof JSchSessionDisconnectException
            && message.toLowerCase(Locale.ROOT).contains("auth");
    if (message.startsWith("Auth ") || thrownOut) {
      String given = key == null ? "password" : password == null ? "key" : "key and password";
      return new FerryException(
          LOGIN_REFUSED,
          String.format(
              "%s refused the %s of %s (%s)", server.address(), given, server.user(), message),
          e);
    }
    return server.connectionFailure(e);
  }
}
