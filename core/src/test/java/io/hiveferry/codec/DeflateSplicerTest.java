package io.hiveferry.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.junit.jupiter.api.Test;

class DeflateSplicerTest {
  /** zlib's streams, as its levels and strategies give far more kinds of block than libdeflate. */
  @Test
  void aSplicedStreamCanBeFollowedByAnother() throws DataFormatException {
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      byte[] plain = Samples.mixed(random, random.nextInt(1 << random.nextInt(1, 18)));
      byte[] stream = new byte[2 * plain.length + 100];
      int finished = deflate(plain, stream, random);
      Arrays.fill(stream, finished, stream.length, (byte) 0xff);

      int open = new DeflateSplicer(ByteBuffer.wrap(stream)).leaveOpen(finished);

      Inflater inflater = new Inflater(true);
      byte[] read = new byte[2 * plain.length + 1];
      int length = 0;
      for (int copy = 0; copy < 2; copy++) {
        inflater.setInput(stream, 0, open);
        length += inflater.inflate(read, length, read.length - length);
      }
      assertThat(inflater.finished()).as("seed %d", seed).isFalse();
      inflater.end();
      int mismatch = Arrays.mismatch(read, plain.length, length, plain, 0, plain.length);
      assertThat(mismatch).as("seed %d", seed).isEqualTo(-1);
    }
  }

  private static int deflate(byte[] plain, byte[] stream, Random random) {
    Deflater deflater = new Deflater(random.nextInt(7), true);
    deflater.setStrategy(random.nextInt(3));
    deflater.setInput(plain);
    deflater.finish();
    int length = 0;
    while (!deflater.finished()) {
      length += deflater.deflate(stream, length, stream.length - length);
    }
    deflater.end();
    return length;
  }
}
