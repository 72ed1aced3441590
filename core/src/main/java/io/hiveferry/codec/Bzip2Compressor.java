package io.hiveferry.codec;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** One bzip2 stream at level 9. */
final class Bzip2Compressor extends StreamCompressor {
  @Override
  OutputStream open(OutputStream out) throws IOException {
    return new BZip2CompressorOutputStream(out);
  }

  /** Few, because the block sort itself takes up to 12 MB. */
  @Override
  public int blocksInFlight() {
    return 3;
  }
}
