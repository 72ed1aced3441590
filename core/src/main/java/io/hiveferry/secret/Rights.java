package io.hiveferry.secret;

import static io.hiveferry.error.ErrorCode.NOT_PERMITTED;

import io.hiveferry.error.FerryException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Whose rights apply when a file is opened. A service that works for other users must lend them
 * neither its own disk nor its own cloud credentials.
 */
public final class Rights {
  /** Where the server, not this process, decides what a user may do. */
  private static final List<String> CHECKING_SCHEMES = Arrays.asList("hdfs", "ofs", "o3fs");

  private final @Nullable String guest;
  private final Configuration configuration;

  private final @Nullable UserGroupInformation self;

  private Rights(@Nullable String guest, Configuration configuration) {
    this(guest, null, configuration);
  }

  private Rights(
      @Nullable String guest, @Nullable UserGroupInformation self, Configuration configuration) {
    this.self = self;
    this.guest = guest;
    this.configuration = configuration;
  }

  /** The rights of the one user for whom this process was started, as a launcher is. */
  public static Rights ofOwner(UserGroupInformation owner, Configuration configuration) {
    return new Rights(null, owner, configuration);
  }

  /** The rights of the account that this process runs as. */
  public static Rights ofProcess(Configuration configuration) {
    return new Rights(null, configuration);
  }

  /**
   * The rights of a user, who may be the account that this process runs as.
   *
   * @param own the user's configuration, which counts only if the process is the user's too:
   *     otherwise it could map {@code hdfs://} to the local disk
   */
  public static Rights ofUser(String user, Configuration own, Configuration site) {
    try {
      UserGroupInformation process = UserGroupInformation.getLoginUser();
      return user.equals(process.getShortUserName()) || user.equals(process.getUserName())
          ? ofProcess(own)
          : new Rights(user, site);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The user, if that is someone other than the account of this process. */
  public Optional<String> guest() {
    return Optional.ofNullable(guest);
  }

  public Configuration configuration() {
    return configuration;
  }

  /** Completes a path, and refuses one on which these rights cannot be checked. */
  public Path qualify(Path path, String what) {
    URI home = FileSystem.getDefaultUri(configuration);
    // Hadoop would give file:///key the host of the default file system.
    String named = path.toUri().getScheme();
    boolean elsewhere = named != null && !named.equalsIgnoreCase(home.getScheme());
    Path qualified = elsewhere ? path : path.makeQualified(home, workingFolder(home));
    if (guest == null) {
      return qualified;
    }
    try {
      if ("viewfs".equals(qualified.toUri().getScheme())) {
        Path mounted = qualified;
        qualified = call(() -> resolveMount(mounted));
      }
    } catch (IOException e) {
      throw new FerryException(NOT_PERMITTED, what + " is not under a mount point", e);
    }
    String scheme = qualified.toUri().getScheme().toLowerCase(Locale.ROOT);
    if (!CHECKING_SCHEMES.contains(scheme)) {
      throw new FerryException(
          NOT_PERMITTED,
          what + " is on " + scheme + "://, where Hive cannot check the rights of " + guest,
          "Use a path on hdfs://, or ask your administrator for a named connection.");
    }
    return qualified;
  }

  /** Runs Hadoop calls with these rights. File systems that they open are closed afterwards. */
  public <T> T call(PrivilegedExceptionAction<T> action) throws IOException {
    UserGroupInformation user = identity();
    try {
      return user.doAs(action);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      if (guest != null) {
        FileSystem.closeAllForUGI(user);
      }
    }
  }

  /** Where Hadoop starts a relative path, found without asking a server. */
  private Path workingFolder(URI fileSystem) {
    return "file".equals(fileSystem.getScheme())
        ? new Path(System.getProperty("user.dir"))
        : new Path("/user", guest().orElse(System.getProperty("user.name")));
  }

  private UserGroupInformation identity() throws IOException {
    if (guest == null) {
      return self == null ? UserGroupInformation.getLoginUser() : self;
    }
    return UserGroupInformation.isSecurityEnabled()
        ? UserGroupInformation.createProxyUser(guest, UserGroupInformation.getLoginUser())
        : UserGroupInformation.createRemoteUser(guest);
  }

  private Path resolveMount(Path path) throws IOException {
    FileSystem files = path.getFileSystem(configuration);
    return files.exists(path)
        ? files.resolvePath(path)
        : new Path(resolveMount(path.getParent()), path.getName());
  }
}
