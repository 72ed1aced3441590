package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;

/**
 * Reads numbers from ASCII. Text that is no number, or one that does not fit, is refused with an
 * IllegalArgumentException or an ArithmeticException, whose message may show it. For one thread.
 */
public final class NumberParser {
  /** Room for the exact expansion of any double, yet too little to make BigDecimal slow. */
  private static final int LONGEST = 1100;

  private static final long MOST_EXACT_IN_DOUBLE = 1L << 53;

  private long unscaled;
  private int scale;

  /**
   * Whether the text is a sign, up to 18 digits and perhaps a point, as most are. If so, {@link
   * #unscaled} and {@link #scale} give its value.
   */
  public boolean scanShort(byte[] bytes, int start, int end) {
    boolean negative = start < end && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    int point = -1;
    long value = 0;
    for (int at = first; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = 10 * value + digit;
      } else if (bytes[at] == '.' && point < 0) {
        point = at;
      } else {
        return false;
      }
    }
    unscaled = negative ? -value : value;
    scale = point < 0 ? 0 : end - point - 1;
    int digits = end - first - (point < 0 ? 0 : 1);
    return digits > 0 && digits <= NumberText.LONG_DIGITS;
  }

  public long unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  /** Whether the scanned value has at most that many digits before the point. */
  public boolean hasWholeDigitsUpTo(int most) {
    return most + scale >= NumberText.LONG_DIGITS
        || Math.abs(unscaled) < NumberText.powerOfTen(most + scale);
  }

  public long parseLong(byte[] bytes, int start, int end, long least, long most) {
    long value =
        scanShort(bytes, start, end) && scale == 0
            ? unscaled
            : parseDecimal(bytes, start, end).longValueExact();
    if (value < least || value > most) {
      throw new ArithmeticException("out of range");
    }
    return value;
  }

  /** Without trailing zeros. */
  public static BigDecimal parseDecimal(byte[] bytes, int start, int end) {
    return new BigDecimal(text(bytes, start, end)).stripTrailingZeros();
  }

  public double parseDouble(byte[] bytes, int start, int end) {
    if (scanShort(bytes, start, end)
        && unscaled != 0
        && Math.abs(unscaled) <= MOST_EXACT_IN_DOUBLE) {
      // Both operands are exact, so the one rounding is the right one.
      return (double) unscaled / (double) NumberText.powerOfTen(scale);
    }
    String text = floatingText(bytes, start, end);
    double value = NumberInput.parseDouble(text, /* useFastParser= */ true);
    refuseOverflow(value, text);
    return value;
  }

  public static float parseFloat(byte[] bytes, int start, int end) {
    String text = floatingText(bytes, start, end);
    float value = NumberInput.parseFloat(text, /* useFastParser= */ true);
    refuseOverflow(value, text);
    return value;
  }

  /** Leaves out what only Java's grammar has: hexadecimal, and the suffixes d and f. */
  private static String floatingText(byte[] bytes, int start, int end) {
    String text = text(bytes, start, end);
    boolean endsInDigit = end > start && bytes[end - 1] >= '.' && bytes[end - 1] <= '9';
    boolean word = text.equals("NaN") || text.endsWith("Infinity");
    if (!(endsInDigit || word) || text.indexOf('x') >= 0 || text.indexOf('X') >= 0) {
      throw new NumberFormatException("not a decimal number");
    }
    return text;
  }

  private static void refuseOverflow(double value, String text) {
    if (Double.isInfinite(value) && !text.endsWith("Infinity")) {
      throw new ArithmeticException("out of range");
    }
  }

  private static String text(byte[] bytes, int start, int end) {
    if (end - start > LONGEST) {
      throw new NumberFormatException("too long");
    }
    return new String(bytes, start, end - start, ISO_8859_1);
  }
}
