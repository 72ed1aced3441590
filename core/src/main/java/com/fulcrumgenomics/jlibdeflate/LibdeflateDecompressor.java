package com.fulcrumgenomics.jlibdeflate;

import java.nio.ByteBuffer;

/** Never called, but the native library does not load without it. */
final class LibdeflateDecompressor {
  private LibdeflateDecompressor() {}

  static native long nativeAlloc();

  static native void nativeFree(long handle);

  static native long nativeDecompress(
      long handle, int format, byte[] in, int inAt, int inLength, byte[] out, int outAt, int room);

  static native long nativeDecompressDirect(
      long handle,
      int format,
      ByteBuffer in,
      int inAt,
      int inLength,
      ByteBuffer out,
      int outAt,
      int room);
}
