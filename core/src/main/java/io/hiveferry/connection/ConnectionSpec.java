package io.hiveferry.connection;

import static io.hiveferry.connection.ConnectionSettings.CONNECTION;
import static io.hiveferry.connection.ConnectionSettings.HOST_KEY;
import static io.hiveferry.connection.ConnectionSettings.KEY;
import static io.hiveferry.connection.ConnectionSettings.KNOWN_HOSTS;
import static io.hiveferry.connection.ConnectionSettings.PASSPHRASE;
import static io.hiveferry.connection.ConnectionSettings.PASSWORD;
import static io.hiveferry.connection.ConnectionSettings.URL;
import static io.hiveferry.error.ErrorCode.BAD_SETTING;
import static io.hiveferry.error.ErrorCode.NOT_PERMITTED;

import io.hiveferry.error.FerryException;
import io.hiveferry.secret.Rights;
import io.hiveferry.secret.Secret;
import io.hiveferry.secret.SecretReader;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Setting;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Location;
import io.hiveferry.store.hadoop.HadoopLogin;
import io.hiveferry.store.sftp.HostKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A connection whose keys agree and are allowed, before any of its secrets is read. */
public final class ConnectionSpec {
  private final Settings settings;
  private final Rights rights;
  private final SecretReader secrets;

  private ConnectionSpec(Settings settings, Rights rights, SecretReader secrets) {
    this.settings = settings;
    this.rights = rights;
    this.secrets = secrets;
  }

  /** Defaults do not apply to a named connection, since a user can change them. */
  public static ConnectionSpec of(Settings own, Settings defaults, Caller caller) {
    if (own.isGiven(CONNECTION)) {
      return named(own, caller);
    }
    requireKnownScheme(own, caller);
    ConnectionSettings.check(own);
    caller.site().requireAllowed(own.valueOf(URL));
    return new ConnectionSpec(
        own.orElse(defaults).only(ConnectionSettings.ALL), caller.rights(), caller.secrets());
  }

  /** Any other scheme is taken for a Hadoop file system, so a slip in "sftp" would be too. */
  private static void requireKnownScheme(Settings own, Caller caller) {
    Location url = own.valueOf(URL);
    if (url.kind() == Location.Kind.HADOOP
        && !HadoopLogin.canWriteTo(url.scheme(), caller.configuration())) {
      throw new FerryException(
          BAD_SETTING,
          own.nameOf(URL) + " names " + url.scheme() + "://, to which nothing here can write",
          "Use sftp://, ftp://, or a file system that Hadoop has here, such as hdfs://.");
    }
  }

  private static ConnectionSpec named(Settings own, Caller caller) {
    String name = own.valueOf(CONNECTION);
    Settings granted = caller.site().connection(name);
    ConnectionSettings.check(granted);
    List<Setting<?>> fixed = new ArrayList<>(ConnectionSettings.ALL);
    fixed.removeAll(Setting.list(CONNECTION, URL));
    own.refuse(fixed, "is fixed by the connection " + name);

    Location root = granted.valueOf(URL);
    if (own.isGiven(URL) && !root.contains(own.valueOf(URL))) {
      throw new FerryException(
          NOT_PERMITTED,
          "the connection " + name + " reaches only " + root + " and the folders under it",
          "Change or remove " + own.nameOf(URL) + ".");
    }
    Settings settings = own.only(Setting.list(URL)).orElse(granted);
    if (root.kind() != Location.Kind.HADOOP) {
      // The user may be in the granted URL, which the table's own has just replaced.
      settings = settings.with(ConnectionSettings.USER, ConnectionSettings.userOf(granted));
    }
    Site site = caller.site();
    return new ConnectionSpec(settings, Rights.ofProcess(site.configuration()), site.secrets());
  }

  public Location location() {
    return settings.valueOf(URL);
  }

  /** The login name on an SFTP or FTP server. */
  public String user() {
    return ConnectionSettings.userOf(settings);
  }

  /** Reads the secrets. Connects to no SFTP or FTP server. */
  public Connection resolve() {
    Fields login = Fields.create();
    Optional<Secret> password = PASSWORD.read(settings, secrets);
    password.ifPresent(secret -> login.putBytes(Connection.PASSWORD, secret.bytes()));
    if (location().kind() == Location.Kind.SFTP) {
      Optional<Secret> key = KEY.readLines(settings, secrets);
      if (!key.isPresent() && !password.isPresent()) {
        key = Optional.of(secrets.ownSshFile("id_rsa").orElseThrow(this::noWayToLogIn));
      }
      key.ifPresent(secret -> login.putBytes(Connection.KEY, secret.bytes()));
      PASSPHRASE
          .read(settings, secrets)
          .ifPresent(secret -> login.putBytes(Connection.PASSPHRASE, secret.bytes()));
      login.put(Connection.HOST_KEYS, String.join(",", trustedHostKeys()));
    } else if (location().kind() == Location.Kind.HADOOP) {
      HadoopLogin.grant(location().hadoopPath(), rights, login);
    }
    return new Connection(settings, login);
  }

  private Set<String> trustedHostKeys() {
    Set<String> trusted = new TreeSet<>();
    settings.find(HOST_KEY).ifPresent(trusted::addAll);
    Optional<Secret> knownHosts =
        settings.find(KNOWN_HOSTS).map(file -> secrets.lines(settings.nameOf(KNOWN_HOSTS), file));
    if (!knownHosts.isPresent() && trusted.isEmpty()) {
      knownHosts = secrets.ownSshFile("known_hosts");
    }
    knownHosts.ifPresent(file -> trusted.addAll(HostKeys.fromKnownHosts(file.bytes(), location())));
    return trusted;
  }

  private FerryException noWayToLogIn() {
    return new FerryException(
        BAD_SETTING,
        "there is neither a key nor a password for " + location(),
        "Set " + KEY.namesIn(settings) + ", or " + PASSWORD.namesIn(settings) + ".");
  }
}
