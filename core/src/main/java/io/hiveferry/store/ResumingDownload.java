package io.hiveferry.store;

import org.jspecify.annotations.Nullable;

/** A download that outlives its connection, by reading on over a new one. */
final class ResumingDownload extends Download {
  private final ReconnectingStore store;
  private final String name;
  private final long expectedSize;
  private long position;
  private @Nullable Download download;
  private boolean ended;

  ResumingDownload(ReconnectingStore store, String name, long offset, long expectedSize) {
    this.store = store;
    this.name = name;
    this.position = offset;
    this.expectedSize = expectedSize;
    this.download = store.call(connection -> connection.open(name, offset, expectedSize));
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    if (ended) {
      return -1;
    }
    int count =
        store.call(
            connection -> {
              Download current =
                  download == null ? connection.open(name, position, expectedSize) : download;
              download = null;
              int read = current.read(bytes, offset, length);
              download = current;
              return read;
            });
    ended = count < 0;
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public void close() {
    if (download != null) {
      download.close();
      download = null;
    }
    if (!ended) {
      // FTP servers disagree on how a transfer is given up, so the connection goes with it.
      store.disconnect();
      ended = true;
    }
  }
}
