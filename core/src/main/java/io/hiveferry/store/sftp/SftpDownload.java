package io.hiveferry.store.sftp;

import io.hiveferry.store.Download;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Asks for blocks ahead of the reader, as far as the file is expected to reach. */
final class SftpDownload extends Download {
  /** For all downloads of one connection together. Keeps 600 MB/s going at 40 ms. */
  private static final int MOST_BYTES_AHEAD = 24 << 20;

  private final SftpFile file;
  private final int blockBytes;
  private final long expectedSize;
  private final AtomicInteger downloads;
  private final Deque<Block> ahead = new ArrayDeque<>();
  private long asked;
  private ByteBuffer data = ByteBuffer.allocate(0);
  private boolean ended;
  private boolean closed;

  SftpDownload(
      SftpFile file, int blockBytes, long offset, long expectedSize, AtomicInteger downloads) {
    this.file = file;
    this.blockBytes = blockBytes;
    this.asked = offset;
    this.expectedSize = expectedSize;
    this.downloads = downloads;
    downloads.incrementAndGet();
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    while (!data.hasRemaining() && !ended) {
      takeNextBlock();
    }
    if (ended) {
      return -1;
    }
    int count = Math.min(length, data.remaining());
    data.get(bytes, offset, count);
    return count;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      downloads.decrementAndGet();
      file.closeQuietly();
    }
  }

  private void takeNextBlock() {
    int mostBlocks = Math.max(2, MOST_BYTES_AHEAD / blockBytes / Math.max(1, downloads.get()));
    // Asking in bursts saves a packet for each block. The last request is to find the end.
    if (ahead.size() <= mostBlocks * 7 / 8) {
      while (ahead.isEmpty() || (asked <= expectedSize && ahead.size() < mostBlocks)) {
        long left = expectedSize - asked;
        Block block = ask(asked, left > 0 ? (int) Math.min(left, blockBytes) : blockBytes);
        ahead.addLast(block);
        asked += block.length;
      }
      file.flush();
    }
    Block block = ahead.removeFirst();
    Optional<ByteBuffer> answer = file.data(block.reply);
    ended = !answer.isPresent();
    if (answer.isPresent()) {
      data = answer.get();
      // A server may give less than was asked for, anywhere in the file.
      if (data.remaining() < block.length) {
        ahead.addFirst(ask(block.offset + data.remaining(), block.length - data.remaining()));
      }
    }
  }

  private Block ask(long offset, int length) {
    return new Block(offset, length, file.read(offset, length));
  }

  private static final class Block {
    final long offset;
    final int length;
    final Future<Reply> reply;

    Block(long offset, int length, Future<Reply> reply) {
      this.offset = offset;
      this.length = length;
      this.reply = reply;
    }
  }
}
