package io.hiveferry.store.sftp;

import io.hiveferry.error.FerryException;
import io.hiveferry.store.Store;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One SFTP connection for any number of threads, made anew when it has broken. */
public final class SharedSftp implements AutoCloseable {
  private static final long FAILURE_STANDS_NANOS = TimeUnit.MILLISECONDS.toNanos(900);

  private final SshLogin login;
  private @Nullable SftpStore current;
  private @Nullable FerryException failure;
  private long failedAt;

  public SharedSftp(SshLogin login) {
    this.login = login;
  }

  /** Closing the store leaves the connection open. */
  public synchronized Store connect() {
    // Each waiting thread would otherwise try its own login, and might lock the account.
    if (failure != null
        && (!failure.isTransient() || System.nanoTime() - failedAt < FAILURE_STANDS_NANOS)) {
      throw new FerryException(failure.code(), failure.problem(), failure.remedy(), failure);
    }
    if (current == null || current.isBroken()) {
      close();
      try {
        current = SftpStore.connect(login);
      } catch (FerryException e) {
        failure = e;
        failedAt = System.nanoTime();
        throw e;
      }
    }
    return current.lend();
  }

  @Override
  public synchronized void close() {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
