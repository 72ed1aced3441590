package io.hiveferry.connection;

import static io.hiveferry.error.ErrorCode.BAD_SETTING;

import io.hiveferry.error.FerryException;
import io.hiveferry.secret.SecretSetting;
import io.hiveferry.setting.Setting;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Location;
import io.hiveferry.store.sftp.HostKeys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The keys that say where a folder is and how to log in there. */
public final class ConnectionSettings {
  public static final Setting<Location> URL =
      Setting.of("url", Location::parse)
          .describedAs(
              "The folder: `sftp://host[:port]/path`, `ftp://host[:port]/path`, or a URL of any"
                  + " Hadoop file system.");
  public static final Setting<String> CONNECTION =
      Setting.text("connection")
          .describedAs("Name of a group of these keys that an administrator has defined.");
  public static final Setting<String> USER =
      Setting.of("user", text -> Location.requireOneLine(Setting.requireText(text)))
          .describedAs("The login name on the server.");
  public static final SecretSetting PASSWORD = new SecretSetting("password", "the password");
  public static final SecretSetting KEY = new SecretSetting("key", "the private SSH key");
  public static final SecretSetting PASSPHRASE =
      new SecretSetting("passphrase", "the key's passphrase");
  public static final Setting<Set<String>> HOST_KEY =
      Setting.of("host-key", HostKeys::parse)
          .describedAs("Trusted `SHA256:` fingerprints of the SSH server, comma-separated.");
  public static final Setting<String> KNOWN_HOSTS =
      Setting.text("known-hosts")
          .describedAs("File of trusted SSH host keys, as OpenSSH keeps it.");
  public static final Setting<Boolean> PASSIVE =
      Setting.flag("passive")
          .describedAs("FTP passive mode; with `false` the server connects back to each task.")
          .defaultsTo("true");
  public static final Setting<Boolean> USER_IS_ROOT =
      Setting.flag("user-is-root")
          .describedAs("The URL's path starts at the login folder; `false`: at the server's `/`.")
          .defaultsTo("true");
  public static final Setting<Duration> TIMEOUT =
      Setting.duration("timeout")
          .describedAs("How long a server, or another statement that is publishing, may be silent.")
          .defaultsTo("60s");
  public static final Setting<Integer> RETRIES =
      Setting.number("retries", 0, 100)
          .describedAs("Tries after a broken connection, about 1, 2, 4 ... 32 seconds apart.")
          .defaultsTo("4");

  /** These name an account, so no site default may give them. */
  public static final List<Setting<?>> LOGIN =
      Setting.join(
          Setting.list(URL, CONNECTION, USER), PASSWORD.keys(), KEY.keys(), PASSPHRASE.keys());

  public static final List<Setting<?>> ALL =
      Setting.join(
          LOGIN, Setting.list(HOST_KEY, KNOWN_HOSTS, PASSIVE, USER_IS_ROOT, TIMEOUT, RETRIES));

  private static final List<Setting<?>> SERVER_ONLY =
      Setting.join(Setting.list(USER, USER_IS_ROOT), PASSWORD.keys());
  private static final List<Setting<?>> SFTP_ONLY =
      Setting.join(Setting.list(HOST_KEY, KNOWN_HOSTS), KEY.keys(), PASSPHRASE.keys());

  private ConnectionSettings() {}

  /** Refuses keys that are missing, or that contradict the URL or each other. Reads no file. */
  static void check(Settings settings) {
    Location url = settings.valueOf(URL);
    List<Setting<?>> foreign = new ArrayList<>();
    if (url.kind() != Location.Kind.FTP) {
      foreign.add(PASSIVE);
    }
    if (url.kind() != Location.Kind.SFTP) {
      foreign.addAll(SFTP_ONLY);
    }
    if (url.kind() == Location.Kind.HADOOP) {
      foreign.addAll(SERVER_ONLY);
    }
    settings.refuse(foreign, "does not apply to " + url.scheme() + "://");
    if (url.kind() == Location.Kind.HADOOP) {
      return;
    }
    String user = userOf(settings);
    boolean hasPassword = PASSWORD.isGiven(settings);
    boolean hasKey = KEY.isGiven(settings);
    if (PASSPHRASE.isGiven(settings) && hasPassword && !hasKey) {
      throw new FerryException(
          BAD_SETTING,
          "there is a passphrase and a password, but no key",
          "Set " + KEY.namesIn(settings) + ", or remove the passphrase.");
    }
    if (url.kind() == Location.Kind.FTP && !hasPassword && !user.matches("(?i)anonymous|ftp")) {
      throw new FerryException(
          BAD_SETTING,
          "the password of " + user + " is missing",
          "Set " + PASSWORD.namesIn(settings) + ".");
    }
  }

  static String userOf(Settings settings) {
    Optional<String> inUrl = settings.valueOf(URL).user();
    if (inUrl.isPresent() && !settings.isGiven(USER)) {
      return inUrl.get();
    }
    String user = settings.valueOf(USER);
    if (!inUrl.orElse(user).equals(user)) {
      throw new FerryException(
          BAD_SETTING,
          settings.nameOf(URL) + " and " + settings.nameOf(USER) + " name different users",
          "Take the user out of the URL.");
    }
    return user;
  }
}
