package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Base64;

/** Writes bytes as ASCII. */
public final class BinaryText {
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(US_ASCII);

  private BinaryText() {}

  /** Standard Base64, padded, with no line breaks. */
  public static void appendBase64(byte[] bytes, int length, ByteSlice out) {
    ByteBuffer text = Base64.getEncoder().encode(ByteBuffer.wrap(bytes, 0, length));
    int count = text.remaining();
    text.get(out.reserve(count), out.length(), count);
    out.setLength(out.length() + count);
  }

  public static void appendHex(byte[] bytes, ByteSlice out) {
    byte[] target = out.reserve(2L * bytes.length);
    int at = out.length();
    for (byte value : bytes) {
      target[at++] = hexDigit(value >> 4);
      target[at++] = hexDigit(value);
    }
    out.setLength(at);
  }

  /** The lower-case digit for the low four bits. */
  static byte hexDigit(int bits) {
    return HEX_DIGITS[bits & 15];
  }
}
