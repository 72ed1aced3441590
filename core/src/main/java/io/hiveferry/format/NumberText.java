package io.hiveferry.format;

import com.fasterxml.jackson.core.io.NumberOutput;

/** Writes numbers as ASCII, the same on every JVM and in every locale. */
public final class NumberText {
  /** The most digits that {@link #appendDecimal} takes. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];
  private static final byte[] DIGIT_PAIRS = new byte[200];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
    for (int i = 0; i < 100; i++) {
      DIGIT_PAIRS[2 * i] = (byte) ('0' + i / 10);
      DIGIT_PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
    }
  }

  private NumberText() {}

  public static void appendLong(long value, ByteSlice out) {
    out.setLength(NumberOutput.outputLong(value, out.reserve(24), out.length()));
  }

  /** Writes {@code unscaled / 10^scale} with exactly {@code scale} digits after the point. */
  public static void appendDecimal(long unscaled, int scale, ByteSlice out) {
    if (scale == 0) {
      appendLong(unscaled, out);
      return;
    }
    byte[] bytes = out.reserve(48);
    int at = out.length();
    if (unscaled < 0) {
      bytes[at++] = '-';
    }
    long digits = Math.abs(unscaled);
    // A constant divisor becomes a multiplication, and most decimals are money.
    long whole = scale == 2 ? digits / 100 : digits / POWERS_OF_TEN[scale];
    at = NumberOutput.outputLong(whole, bytes, at);
    bytes[at++] = '.';
    out.setLength(putDigits(digits - whole * POWERS_OF_TEN[scale], scale, bytes, at));
  }

  /** The shortest text that reads back as the same value, laid out as by Java 19 and later. */
  public static void appendDouble(double value, ByteSlice out) {
    double size = Math.abs(value);
    if (size >= 1e-3 && size < 1e7) {
      // No two decimals of up to 15 digits share a double, so one that reads back is the shortest.
      long scaled = (long) Math.rint(value * 1e8);
      if (scaled / 1e8 == value) {
        appendDecimal(scaled, 8, out);
        dropZeros(7, out);
        return;
      }
    }
    out.appendLatin1(NumberOutput.toString(value, /* useFastWriter= */ true));
  }

  public static void appendFloat(float value, ByteSlice out) {
    out.appendLatin1(NumberOutput.toString(value, /* useFastWriter= */ true));
  }

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Writes that many digits, with leading zeros, and returns the index after them. */
  static int putDigits(long value, int count, byte[] bytes, int at) {
    int end = at + count;
    for (; end - at >= 2; end -= 2) {
      long rest = value / 100;
      putTwoDigits((int) (value - 100 * rest), bytes, end - 2);
      value = rest;
    }
    if (end > at) {
      bytes[at] = (byte) ('0' + value);
    }
    return at + count;
  }

  static void putTwoDigits(int value, byte[] bytes, int at) {
    bytes[at] = DIGIT_PAIRS[2 * value];
    bytes[at + 1] = DIGIT_PAIRS[2 * value + 1];
  }

  /** Takes up to that many zeros off the end. */
  static void dropZeros(int most, ByteSlice out) {
    byte[] bytes = out.bytes();
    int end = out.length();
    while (end > out.length() - most && bytes[end - 1] == '0') {
      end--;
    }
    out.setLength(end);
  }
}
