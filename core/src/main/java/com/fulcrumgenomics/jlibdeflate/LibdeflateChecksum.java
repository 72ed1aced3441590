package com.fulcrumgenomics.jlibdeflate;

import java.nio.ByteBuffer;

/** Never called, but the native library does not load without it. */
final class LibdeflateChecksum {
  private LibdeflateChecksum() {}

  static native int nativeCrc32(int initial, byte[] data, int offset, int length);

  static native int nativeCrc32Direct(int initial, ByteBuffer data, int offset, int length);

  static native int nativeAdler32(int initial, byte[] data, int offset, int length);

  static native int nativeAdler32Direct(int initial, ByteBuffer data, int offset, int length);
}
