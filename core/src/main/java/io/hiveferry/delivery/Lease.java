package io.hiveferry.delivery;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The right to publish one run, renewed in the background until it is closed or taken over. */
final class Lease implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
  private static final String HEARTBEAT = "heartbeat-";

  private final RunFolder folder;
  private final String holder = RunId.randomDigits();
  private final CountDownLatch closed = new CountDownLatch(1);

  private Lease(RunFolder folder) {
    this.folder = folder;
  }

  /** Empty if the run is no longer in the phase that the file names. */
  static Optional<Lease> take(RunFolder folder, String phaseFile, Duration term) {
    Lease lease = new Lease(folder);
    if (!lease.renew(phaseFile) || !folder.rename(phaseFile, lease.phaseFile())) {
      return Optional.empty();
    }
    Thread renewer = new Thread(() -> lease.keep(term.dividedBy(4)), "ferry-lease");
    renewer.setDaemon(true);
    renewer.start();
    return Optional.of(lease);
  }

  /** Stops a holder that was taken for dead, before it can undo its successor's work. */
  void requireHeld() {
    if (!folder.has(phaseFile())) {
      throw new FerryException(
          ErrorCode.DELIVERY_BUSY, "another statement has taken over run " + folder.id());
    }
  }

  /** Gives the lease up. Says no if it was lost before. */
  synchronized boolean moveTo(Phase next) {
    close();
    return folder.rename(phaseFile(), next.fileName());
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private void keep(Duration interval) {
    try {
      while (!closed.await(interval.toMillis(), TimeUnit.MILLISECONDS)) {
        try {
          renew(phaseFile());
        } catch (FerryException e) {
          LOG.warn("Could not renew the lease on run {}", folder.id(), e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Looks first, since a write would bring a deleted folder back. */
  private synchronized boolean renew(String expectedPhaseFile) {
    boolean present = folder.has(expectedPhaseFile);
    if (present) {
      folder.touch(HEARTBEAT + holder);
    }
    return present;
  }

  private String phaseFile() {
    return Phase.PUBLISHING.fileName() + "-" + holder;
  }
}
