package com.fulcrumgenomics.jlibdeflate;

import java.nio.ByteBuffer;

/**
 * One native compressor, for one thread. Its public methods are a subset of jlibdeflate's, so that
 * callers also work where that library comes first on the class path.
 */
public final class LibdeflateCompressor implements AutoCloseable {
  private static final int RAW_DEFLATE = 0;

  static {
    NativeLibrary.load();
  }

  private long handle;

  public LibdeflateCompressor(int level) {
    handle = nativeAlloc(level);
    if (handle == 0) {
      throw new OutOfMemoryError("No native memory for a libdeflate compressor");
    }
  }

  /**
   * Compresses what remains of one direct buffer into another, and advances both.
   *
   * @return the number of bytes written, or -1 if they do not fit
   */
  public int deflateCompress(ByteBuffer in, ByteBuffer out) {
    if (handle == 0 || !in.isDirect() || !out.isDirect()) {
      throw new IllegalStateException("Needs an open compressor and direct buffers");
    }
    int written =
        nativeCompressDirect(
            handle,
            RAW_DEFLATE,
            in,
            in.position(),
            in.remaining(),
            out,
            out.position(),
            out.remaining());
    if (written <= 0) {
      return -1;
    }
    in.position(in.limit());
    out.position(out.position() + written);
    return written;
  }

  @Override
  public void close() {
    if (handle != 0) {
      nativeFree(handle);
      handle = 0;
    }
  }

  static native long nativeAlloc(int level);

  static native void nativeFree(long handle);

  static native long nativeCompressBound(long handle, int format, long length);

  static native int nativeCompress(
      long handle, int format, byte[] in, int inAt, int inLength, byte[] out, int outAt, int room);

  static native int nativeCompressDirect(
      long handle,
      int format,
      ByteBuffer in,
      int inAt,
      int inLength,
      ByteBuffer out,
      int outAt,
      int room);
}
