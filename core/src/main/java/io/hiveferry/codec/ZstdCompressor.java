package io.hiveferry.codec;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** One zstd frame, with a checksum. */
final class ZstdCompressor extends StreamCompressor {
  /** On table rows about twice as fast as the usual 3, for about the same size. */
  private static final int LEVEL = 1;

  // Hive's own zstd-jni comes first on the class path, and that of Hive 3.1 has no setChecksum.
  @SuppressWarnings("deprecation")
  @Override
  OutputStream open(OutputStream out) throws IOException {
    return new ZstdOutputStream(
        out, LEVEL, /* closeFrameOnFlush= */ false, /* useChecksums= */ true);
  }

  @Override
  public void release() {
    try {
      discard();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
