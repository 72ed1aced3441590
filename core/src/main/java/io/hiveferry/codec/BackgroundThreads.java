package io.hiveferry.codec;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Daemon threads that end when idle, because Hive may drop a writer without closing it. */
final class BackgroundThreads extends ThreadPoolExecutor {
  private final Runnable afterLast;

  BackgroundThreads(String name, int count, Runnable afterLast) {
    super(count, count, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), new DiscardPolicy());
    this.afterLast = afterLast;
    allowCoreThreadTimeOut(true);
    setThreadFactory(
        task -> {
          Thread thread = new Thread(task, name);
          thread.setDaemon(true);
          return thread;
        });
  }

  @Override
  protected void terminated() {
    afterLast.run();
  }

  /** After a shutdown, waits for running work, though not for long: a sink may hang. */
  void awaitEnd() {
    try {
      awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
