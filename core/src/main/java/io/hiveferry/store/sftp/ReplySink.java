package io.hiveferry.store.sftp;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Cuts what the server sends into replies, and hands each to whoever awaits it. JSch's own thread
 * writes here, which saves a pipe and a thread for each connection.
 */
final class ReplySink extends OutputStream {
  /** The VERSION reply has no id, so it is filed under one that no request gets. */
  static final int VERSION_ID = SftpChannel.VERSION;

  private static final int MOST_PACKET_BYTES = 4 << 20;

  private final Map<Integer, CompletableFuture<Reply>> awaited = new ConcurrentHashMap<>();
  private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
  private byte @Nullable [] packet;
  private int filled;
  private volatile @Nullable IOException failure;
  private volatile long lastHeardNanos = System.nanoTime();

  boolean hasFailed() {
    return failure != null;
  }

  long silentNanos() {
    return System.nanoTime() - lastHeardNanos;
  }

  CompletableFuture<Reply> expect(int id) {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    awaited.put(id, reply);
    IOException earlier = failure;
    if (earlier != null) {
      reply.completeExceptionally(earlier);
    }
    return reply;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) {
    lastHeardNanos = System.nanoTime();
    try {
      for (int at = offset, end = offset + count; at < end && failure == null; ) {
        at += take(bytes, at, end - at);
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  @Override
  public void close() {
    fail(new EOFException("the server closed it"));
  }

  void fail(IOException cause) {
    if (failure == null) {
      failure = cause;
    }
    awaited.values().forEach(reply -> reply.completeExceptionally(cause));
  }

  private int take(byte[] bytes, int offset, int count) throws IOException {
    byte[] current = packet;
    if (current == null) {
      if (!length.put(bytes[offset]).hasRemaining()) {
        startPacket(length.getInt(0));
      }
      return 1;
    }
    int part = Math.min(count, current.length - filled);
    System.arraycopy(bytes, offset, current, filled, part);
    filled += part;
    if (filled == current.length) {
      packet = null;
      deliver(new Reply(current));
    }
    return part;
  }

  private void startPacket(int size) throws IOException {
    if (size <= 0 || size > MOST_PACKET_BYTES) {
      throw new IOException("the server sent text that is not SFTP, as a login script may");
    }
    length.clear();
    packet = new byte[size];
    filled = 0;
  }

  private void deliver(Reply reply) throws IOException {
    CompletableFuture<Reply> waiting =
        awaited.remove(reply.type() == Reply.VERSION ? VERSION_ID : reply.id());
    if (waiting == null) {
      throw new IOException("the server answered an SFTP request that was not made");
    }
    waiting.complete(reply);
  }
}
