package io.hiveferry.format;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.util.Arrays;

/** A reusable buffer that grows: the first {@link #length} of {@link #bytes} are its content. */
public final class ByteSlice {
  private static final int MOST = 1 << 30;

  private byte[] bytes;
  private int length;

  public ByteSlice() {
    this(256);
  }

  public ByteSlice(int capacity) {
    bytes = new byte[capacity];
  }

  /** The array itself, valid until the next change. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** Cuts the content short, or takes in what was written to the array after {@link #reserve}. */
  public void setLength(int length) {
    this.length = length;
  }

  public void clear() {
    length = 0;
  }

  /** Also lets go of an array that has outgrown the given size. */
  public void clearAndShrinkTo(int capacity) {
    length = 0;
    if (bytes.length > capacity) {
      bytes = new byte[capacity];
    }
  }

  /** Returns the array, with room for that many bytes after the content. */
  public byte[] reserve(long more) {
    if (more > bytes.length - length) {
      grow(length + more);
    }
    return bytes;
  }

  public void append(byte value) {
    reserve(1)[length++] = value;
  }

  public void append(byte[] source) {
    append(source, 0, source.length);
  }

  public void append(byte[] source, int offset, int count) {
    System.arraycopy(source, offset, reserve(count), length, count);
    length += count;
  }

  /** One byte for each char. */
  @SuppressWarnings("deprecation") // That getBytes is a plain copy, where no other spares an array.
  public void appendLatin1(String text) {
    text.getBytes(0, text.length(), reserve(text.length()), length);
    length += text.length();
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, length);
  }

  private void grow(long needed) {
    if (needed > MOST) {
      throw new FerryException(ErrorCode.UNWRITABLE_VALUE, "the row is longer than 1 GiB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MOST, Math.max(needed, bytes.length * 3L / 2)));
  }
}
