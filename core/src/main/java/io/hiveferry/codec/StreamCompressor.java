package io.hiveferry.codec;

import io.hiveferry.format.ByteSlice;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Runs a library's compressing stream, and catches what it writes. */
abstract class StreamCompressor implements Compressor {
  private ByteSlice target = new ByteSlice();
  private @Nullable OutputStream stream;

  abstract OutputStream open(OutputStream out) throws IOException;

  @Override
  public final ByteSlice compress(ByteSlice block, ByteSlice spare) throws IOException {
    writingTo(spare).write(block.bytes(), 0, block.length());
    return spare;
  }

  @Override
  public final void writeTrailer(ByteSlice out) throws IOException {
    OutputStream ending = writingTo(out);
    // An old zstd-jni starts its frame only on a write, even of nothing.
    ending.write(new byte[0], 0, 0);
    stream = null;
    ending.close();
  }

  /** Closes a stream that was not finished, and drops what that writes. */
  final void discard() throws IOException {
    if (stream != null) {
      writeTrailer(new ByteSlice());
    }
  }

  private OutputStream writingTo(ByteSlice out) throws IOException {
    target = out;
    if (stream == null) {
      stream = open(new ToTarget());
    }
    return stream;
  }

  private final class ToTarget extends OutputStream {
    @Override
    public void write(int value) {
      target.append((byte) value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      target.append(bytes, offset, length);
    }
  }
}
