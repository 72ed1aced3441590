package io.hiveferry.store;

import static io.hiveferry.error.ErrorCode.CANCELLED;

import io.hiveferry.error.FerryException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Does the same to many items at once. */
public final class Parallel {
  private Parallel() {}

  /**
   * Returns when no call is under way any more. After a failure no further item is begun, and the
   * first failure is thrown. With a width of 1 the calling thread does the items in order.
   */
  public static <T> void forEach(List<T> items, int width, Consumer<? super T> action) {
    if (width == 1 || items.size() <= 1) {
      items.forEach(action);
      return;
    }
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          for (int i; failure.get() == null && (i = next.getAndIncrement()) < items.size(); ) {
            action.accept(items.get(i));
          }
        };
    List<Thread> threads = new ArrayList<>();
    while (threads.size() < width && next.get() < items.size() && failure.get() == null) {
      Thread thread = new Thread(work, "ferry-worker");
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler((failed, e) -> failure.compareAndSet(null, e));
      thread.start();
      threads.add(thread);
    }
    awaitAll(threads, failure);
    Throwable first = failure.get();
    if (first instanceof Error) {
      throw (Error) first;
    }
    if (first != null) {
      throw (RuntimeException) first;
    }
  }

  private static void awaitAll(List<Thread> threads, AtomicReference<Throwable> failure) {
    InterruptedException interruption = null;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interruption = e;
          failure.compareAndSet(null, new FerryException(CANCELLED, "the work was cancelled"));
          threads.forEach(Thread::interrupt);
        }
      }
    }
    if (interruption != null) {
      throw Retry.cancelled(interruption);
    }
  }
}
