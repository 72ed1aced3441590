package io.hiveferry.action;

import java.util.concurrent.TimeUnit;

/** Counts the files and bytes of one operation, from any thread, and reports now and then. */
public final class Meter {
  private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Execution execution;
  private final long totalFiles;
  private final long totalBytes;
  private long files;
  private long bytes;
  private long reportedAt = System.nanoTime();

  Meter(Execution execution, long totalFiles, long totalBytes) {
    this.execution = execution;
    this.totalFiles = totalFiles;
    this.totalBytes = totalBytes;
  }

  public synchronized void add(long moreFiles, long moreBytes) {
    files += moreFiles;
    bytes += moreBytes;
    if (files == totalFiles || System.nanoTime() - reportedAt > INTERVAL_NANOS) {
      reportedAt = System.nanoTime();
      execution.advanced(files, totalFiles, bytes, Math.max(bytes, totalBytes));
    }
  }
}
