package io.hiveferry.store.hadoop;

import io.hiveferry.secret.Rights;
import io.hiveferry.setting.Fields;
import io.hiveferry.store.Retry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Opens a Hadoop folder with the querying user's rights, even in a task that runs as the service.
 */
public final class HadoopLogin {
  private static final String FOLDER = "folder";
  private static final String GUEST = "guest";
  private static final String TOKENS = "tokens";
  private static final String FILE_SYSTEM = "file-system";

  private final Path folder;
  private final Configuration configuration;
  private final UserGroupInformation user;

  /** Takes the calling thread's identity now, since a background thread may connect. */
  public HadoopLogin(Fields grant, Configuration jobConfiguration) {
    this.folder = folderOf(grant);
    this.configuration = new Configuration(jobConfiguration);
    Optional<String> guest = grant.find(GUEST);
    try {
      if (guest.isPresent()) {
        // The guest controls the job's configuration, and could map the scheme to the local disk.
        configuration.set("fs." + folder.toUri().getScheme() + ".impl", grant.text(FILE_SYSTEM));
        Credentials tokens = new Credentials();
        tokens.readTokenStorageStream(
            new DataInputStream(new ByteArrayInputStream(grant.findBytes(TOKENS).get())));
        user = UserGroupInformation.createRemoteUser(guest.get());
        user.addCredentials(tokens);
      } else {
        user = UserGroupInformation.getCurrentUser();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Records what another process needs to open the folder with these rights. */
  public static void grant(Path path, Rights rights, Fields grant) {
    Path folder = rights.qualify(path, path.toString());
    grant.put(FOLDER, folder);
    if (!rights.guest().isPresent()) {
      return;
    }
    grant.put(GUEST, rights.guest().get());
    PrivilegedExceptionAction<Fields> fetchTokens =
        () -> {
          FileSystem files = folder.getFileSystem(rights.configuration());
          Credentials tokens = new Credentials();
          files.addDelegationTokens(UserGroupInformation.getLoginUser().getUserName(), tokens);
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          tokens.writeTokenStorageToStream(new DataOutputStream(bytes));
          return grant
              .put(FILE_SYSTEM, files.getClass().getName())
              .putBytes(TOKENS, bytes.toByteArray());
        };
    HadoopStore.call("open", folder, () -> rights.call(fetchTokens));
  }

  public static Path folderOf(Fields grant) {
    return new Path(grant.text(FOLDER));
  }

  /** Asks no server. Hadoop's file systems for HTTP only read. */
  public static boolean canWriteTo(String scheme, Configuration configuration) {
    try {
      FileSystem.getFileSystemClass(scheme, configuration);
      return !scheme.matches("https?");
    } catch (IOException | RuntimeException unknownOrNotInstalled) {
      return false;
    }
  }

  public HadoopStore connect() {
    PrivilegedExceptionAction<FileSystem> open =
        () -> FileSystem.newInstance(folder.toUri(), configuration);
    return HadoopStore.call(
        "open",
        folder,
        () -> {
          try {
            return new HadoopStore(user.doAs(open), folder);
          } catch (InterruptedException e) {
            throw Retry.cancelled(e);
          }
        });
  }
}
