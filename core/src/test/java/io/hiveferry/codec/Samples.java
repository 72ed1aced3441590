package io.hiveferry.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;

/** Seeded input that makes an encoder use every kind of block. */
final class Samples {
  private Samples() {}

  /** Stretches of table rows, noise, one repeated byte and skewed bytes. */
  static byte[] mixed(Random random, int size) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    while (out.size() < size) {
      int length = 1 + random.nextInt(Math.min(size, 1 << random.nextInt(6, 20)));
      byte[] stretch = new byte[length];
      switch (random.nextInt(4)) {
        case 0 -> stretch = rows(random, length);
        case 1 -> random.nextBytes(stretch);
        case 2 -> Arrays.fill(stretch, (byte) random.nextInt(2));
        default -> {
          for (int i = 0; i < length; i++) {
            stretch[i] = (byte) Integer.numberOfTrailingZeros(random.nextInt());
          }
        }
      }
      out.writeBytes(stretch);
    }
    return Arrays.copyOf(out.toByteArray(), size);
  }

  static byte[] rows(Random random, int size) {
    StringBuilder text = new StringBuilder();
    while (text.length() < size) {
      text.append(random.nextInt(100_000))
          .append("\titem\t")
          .append(random.nextInt(99))
          .append('\n');
    }
    return text.substring(0, size).getBytes(US_ASCII);
  }

  static byte[] noise(int size) {
    byte[] noise = new byte[size];
    new Random(size).nextBytes(noise);
    return noise;
  }
}
