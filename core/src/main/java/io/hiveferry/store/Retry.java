package io.hiveferry.store;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries again after a transient failure, a bounded number of times, with growing pauses. */
public final class Retry {
  private static final Logger LOG = LoggerFactory.getLogger(Retry.class);
  private static final int MOST_DOUBLINGS = 5;

  private final int retries;
  private final Duration firstPause;

  public Retry(int retries, Duration firstPause) {
    this.retries = retries;
    this.firstPause = firstPause;
  }

  public <T> T call(Supplier<T> action) {
    for (int failures = 1; ; failures++) {
      try {
        return action.get();
      } catch (FerryException e) {
        pauseOrThrow(e, failures);
      }
    }
  }

  /** Returns when the next try is due, or throws the failure if there is to be none. */
  void pauseOrThrow(FerryException failure, int failuresSoFar) {
    if (!failure.isTransient() || failuresSoFar > retries) {
      throw failure;
    }
    LOG.warn("Trying again ({} of {}) after: {}", failuresSoFar, retries, failure.problem());
    pause(firstPause.multipliedBy(1L << Math.min(failuresSoFar - 1, MOST_DOUBLINGS)));
  }

  /** Waits for up to half as long again, so that tasks which failed together return apart. */
  public static void pause(Duration least) {
    long millis = least.toMillis();
    try {
      Thread.sleep(millis + ThreadLocalRandom.current().nextLong(millis / 2 + 1));
    } catch (InterruptedException e) {
      throw cancelled(e);
    }
  }

  public static FerryException cancelled(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new FerryException(ErrorCode.CANCELLED, "the work was cancelled", cause);
  }
}
