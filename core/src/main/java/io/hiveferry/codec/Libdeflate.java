package io.hiveferry.codec;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import io.hiveferry.format.ByteSlice;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.slf4j.LoggerFactory;

/** Deflates blocks with the native library. No native compressor outlives a call. */
final class Libdeflate {
  static final boolean AVAILABLE = loads();

  /**
   * Direct buffers, since native code that works on a heap array holds up the garbage collector.
   * They cannot be freed at will, so all streams share a few.
   */
  private static final BlockingQueue<Libdeflate> IDLE = new ArrayBlockingQueue<>(16);

  /** Beyond what stored blocks add to bytes that do not compress. */
  private static final int MOST_GROWTH = 4096;

  private final ByteBuffer plain = ByteBuffer.allocateDirect(Effort.MORE.blockSize);
  private final ByteBuffer deflated =
      ByteBuffer.allocateDirect(Effort.MORE.blockSize + MOST_GROWTH + DeflateSplicer.ROOM);
  private final DeflateSplicer splicer = new DeflateSplicer(deflated);

  private Libdeflate() {}

  /** Appends deflate blocks, none of them final, that end on a byte boundary. */
  static void deflate(ByteSlice block, int level, ByteSlice out) {
    Libdeflate idle = IDLE.poll();
    Libdeflate buffers = idle == null ? new Libdeflate() : idle;
    buffers.run(block, level, out);
    IDLE.offer(buffers);
  }

  private void run(ByteSlice block, int level, ByteSlice out) {
    plain.clear();
    plain.put(block.bytes(), 0, block.length()).flip();
    deflated.clear().limit(Effort.MORE.blockSize + MOST_GROWTH);
    int written;
    try (LibdeflateCompressor compressor = new LibdeflateCompressor(level)) {
      written = compressor.deflateCompress(plain, deflated);
    }
    if (written <= 0) {
      throw new IllegalStateException("libdeflate's output outgrew its bound");
    }
    deflated.clear();
    int length = splicer.leaveOpen(written);
    deflated.get(out.reserve(length), out.length(), length);
    out.setLength(out.length() + length);
  }

  private static boolean loads() {
    try {
      new LibdeflateCompressor(Effort.USUAL.level).close();
      return true;
    } catch (LinkageError e) {
      LoggerFactory.getLogger(Libdeflate.class)
          .warn(
              "libdeflate did not load, so gzip uses the JDK's slower Deflater: {}", e.toString());
      return false;
    }
  }
}
