package io.hiveferry.connection;

import static io.hiveferry.connection.ConnectionSettings.PASSIVE;
import static io.hiveferry.connection.ConnectionSettings.RETRIES;
import static io.hiveferry.connection.ConnectionSettings.TIMEOUT;
import static io.hiveferry.connection.ConnectionSettings.URL;
import static io.hiveferry.connection.ConnectionSettings.USER_IS_ROOT;

import io.hiveferry.secret.Secret;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Location;
import io.hiveferry.store.ReconnectingStore;
import io.hiveferry.store.Retry;
import io.hiveferry.store.Server;
import io.hiveferry.store.SharedStore;
import io.hiveferry.store.Store;
import io.hiveferry.store.ftp.FtpStore;
import io.hiveferry.store.hadoop.HadoopLogin;
import io.hiveferry.store.sftp.HostKeys;
import io.hiveferry.store.sftp.SftpStore;
import io.hiveferry.store.sftp.SharedSftp;
import io.hiveferry.store.sftp.SshLogin;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** All that any host needs to open a store, secrets included. */
public final class Connection {
  static final String PASSWORD = "password";
  static final String KEY = "key";
  static final String PASSPHRASE = "passphrase";
  static final String HOST_KEYS = "host-keys";

  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

  private final Settings settings;
  private final Fields login;

  Connection(Settings settings, Fields login) {
    this.settings = settings;
    this.login = login;
  }

  public static Connection readFrom(Fields fields) {
    return new Connection(
        Settings.parse(ConnectionSettings.ALL, "ferry.", fields.within("setting").all()),
        fields.within("login"));
  }

  /** The result holds secrets, so it may travel only in a job's credentials. */
  public void writeTo(Fields fields) {
    fields.within("setting").putAll(settings.given());
    fields.within("login").putAll(login.all());
  }

  public Location location() {
    return settings.valueOf(URL);
  }

  public Duration timeout() {
    return settings.valueOf(TIMEOUT);
  }

  /** Equal for two connections that reach one folder in the same way. */
  public String identity() {
    return location().kind() == Location.Kind.HADOOP
        ? HadoopLogin.folderOf(login).toString()
        : location() + " " + server().user() + " " + server().userIsRoot();
  }

  /** A store that connects when it is first used, and mends a broken connection. */
  public Store open(Configuration configuration) {
    return open(configuration, settings.valueOf(RETRIES));
  }

  /**
   * A store for many threads: over one connection for SFTP, else over as many as are in use.
   *
   * @param mostConnections the store's width, where each call needs a connection of its own
   */
  public SharedStore openShared(Configuration configuration, int mostConnections) {
    if (location().kind() != Location.Kind.SFTP) {
      return new SharedStore(() -> open(configuration), () -> mostConnections, () -> {});
    }
    SharedSftp sftp = new SharedSftp(sshLogin());
    Retry retry = new Retry(settings.valueOf(RETRIES), FIRST_PAUSE);
    return new SharedStore(
        () -> new ReconnectingStore(sftp::connect, retry),
        () -> retry.call(() -> sftp.connect().width()),
        sftp::close);
  }

  /** For cleaning up after a failure, which must not take as long again. */
  public Store openWithoutRetries(Configuration configuration) {
    return open(configuration, 0);
  }

  private Store open(Configuration configuration, int retries) {
    return new ReconnectingStore(connector(configuration), new Retry(retries, FIRST_PAUSE));
  }

  private Supplier<Store> connector(Configuration configuration) {
    if (location().kind() == Location.Kind.HADOOP) {
      return new HadoopLogin(login, configuration)::connect;
    }
    if (location().kind() == Location.Kind.FTP) {
      Secret password = secret(PASSWORD).orElse(Secret.of("anonymous@"));
      return () -> FtpStore.connect(server(), password, settings.valueOf(PASSIVE));
    }
    SshLogin ssh = sshLogin();
    return () -> SftpStore.connect(ssh);
  }

  private SshLogin sshLogin() {
    String hostKeys = login.text(HOST_KEYS);
    return new SshLogin(
        server(),
        hostKeys.isEmpty() ? Collections.emptySet() : HostKeys.parse(hostKeys),
        secret(PASSWORD).orElse(null),
        secret(KEY).orElse(null),
        secret(PASSPHRASE).orElse(null));
  }

  private Server server() {
    return new Server(
        location(), ConnectionSettings.userOf(settings), settings.valueOf(USER_IS_ROOT), timeout());
  }

  private Optional<Secret> secret(String name) {
    return login.findBytes(name).map(Secret::of);
  }
}
