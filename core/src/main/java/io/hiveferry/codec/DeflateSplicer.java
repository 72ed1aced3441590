package io.hiveferry.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Rewrites a finished deflate stream (RFC 1951) so that another can follow it, as zlib's sync flush
 * would have left it. libdeflate has no such flush. Positions count bits.
 */
final class DeflateSplicer {
  /** Bytes needed after the stream, for the empty block and for reading 8 bytes at a time. */
  static final int ROOM = 16;

  private static final int STORED = 0;
  private static final int FIXED = 1;
  private static final int END_OF_BLOCK = 256;
  private static final int LONGEST_CODE = 15;
  private static final int[] CODE_LENGTH_ORDER = {
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
  };

  private final ByteBuffer stream;
  private final Code codeLengths = new Code();
  private final Code literals = new Code();
  private final Code distances = new Code();
  private int position;

  DeflateSplicer(ByteBuffer stream) {
    this.stream = stream.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Makes the final block an ordinary one and adds an empty stored one. Returns the new length. */
  int leaveOpen(int length) {
    stream.putLong(length, 0);
    position = 0;
    boolean last;
    do {
      int header = position;
      last = read(1) == 1;
      skipBlock(last, length);
      if (last) {
        stream.put(header >>> 3, (byte) (stream.get(header >>> 3) & ~(1 << (header & 7))));
      }
    } while (!last);
    if (bytesUpTo(position) != length || peek() != 0) {
      throw new IllegalStateException("The deflate stream does not end where its last block does");
    }
    // The zeros after the end already are the stored block's 3-bit header and its padding.
    int lengthField = bytesUpTo(position + 3);
    stream.putInt(lengthField, 0xffff0000);
    return lengthField + 4;
  }

  private void skipBlock(boolean last, int length) {
    int type = read(2);
    if (type == STORED) {
      position = 8 * bytesUpTo(position);
      int size = read(16);
      position += 16 + 8 * size;
      return;
    }
    if (type == FIXED) {
      useFixedCodes();
    } else {
      readCodes();
    }
    int endCode = literals.codes[END_OF_BLOCK];
    if (last && endCode != 0) {
      // Only zeros follow the end-of-block code, so the stream's last 1 bit is that code's.
      position = afterLastOneBit(length) + Integer.numberOfTrailingZeros(endCode);
    } else {
      skipSymbols();
    }
  }

  private int afterLastOneBit(int length) {
    int index = length - 1;
    while (stream.get(index) == 0) {
      index--;
    }
    return 8 * index + 32 - Integer.numberOfLeadingZeros(stream.get(index) & 0xff);
  }

  private void skipSymbols() {
    literals.buildTable();
    distances.buildTable();
    while (true) {
      // A length and a distance with their extra bits take at most 48 of these 57 bits.
      long bits = peek();
      int entry = literals.lookUp(bits);
      int symbol = entry >>> 4;
      int used = entry & 15;
      if (symbol > END_OF_BLOCK) {
        used += symbol < 265 || symbol == 285 ? 0 : (symbol - 261) >>> 2;
        int distance = distances.lookUp(bits >>> used);
        used += (distance & 15) + Math.max(0, (distance >>> 5) - 1);
      }
      position += used;
      if (symbol == END_OF_BLOCK) {
        return;
      }
    }
  }

  private void useFixedCodes() {
    byte[] lengths = new byte[288 + 32];
    Arrays.fill(lengths, 0, 288, (byte) 8);
    Arrays.fill(lengths, 144, 256, (byte) 9);
    Arrays.fill(lengths, 256, 280, (byte) 7);
    Arrays.fill(lengths, 288, lengths.length, (byte) 5);
    useCodes(lengths, 288);
  }

  private void readCodes() {
    int literalCount = 257 + read(5);
    byte[] lengths = new byte[literalCount + 1 + read(5)];
    readCodeLengthCode();
    for (int i = 0; i < lengths.length; ) {
      int entry = codeLengths.lookUp(peek());
      position += entry & 15;
      int symbol = entry >>> 4;
      if (symbol < 16) {
        lengths[i++] = (byte) symbol;
      } else {
        int repeats = symbol == 16 ? 3 + read(2) : symbol == 17 ? 3 + read(3) : 11 + read(7);
        Arrays.fill(lengths, i, i + repeats, symbol == 16 ? lengths[i - 1] : 0);
        i += repeats;
      }
    }
    useCodes(lengths, literalCount);
  }

  private void readCodeLengthCode() {
    byte[] lengths = new byte[CODE_LENGTH_ORDER.length];
    int count = 4 + read(4);
    for (int i = 0; i < count; i++) {
      lengths[CODE_LENGTH_ORDER[i]] = (byte) read(3);
    }
    codeLengths.assign(lengths);
    codeLengths.buildTable();
  }

  private void useCodes(byte[] lengths, int literalCount) {
    literals.assign(Arrays.copyOf(lengths, literalCount));
    distances.assign(Arrays.copyOfRange(lengths, literalCount, lengths.length));
  }

  private long peek() {
    return stream.getLong(position >>> 3) >>> (position & 7);
  }

  private int read(int bits) {
    int value = (int) peek() & ((1 << bits) - 1);
    position += bits;
    return value;
  }

  private static int bytesUpTo(int position) {
    return (position + 7) >>> 3;
  }

  /** A canonical Huffman code. */
  private static final class Code {
    private final int[] codes = new int[288];
    private byte[] lengths = {};
    private short[] table = {};
    private int longest;

    void assign(byte[] lengths) {
      this.lengths = lengths;
      int[] counts = new int[LONGEST_CODE + 1];
      longest = 0;
      for (byte length : lengths) {
        counts[length]++;
        longest = Math.max(longest, length);
      }
      int[] next = new int[LONGEST_CODE + 1];
      for (int length = 2; length <= LONGEST_CODE; length++) {
        next[length] = (next[length - 1] + counts[length - 1]) << 1;
      }
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        codes[symbol] = next[lengths[symbol]]++;
      }
    }

    void buildTable() {
      if (table.length < 1 << longest) {
        table = new short[1 << longest];
      }
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        int length = lengths[symbol];
        if (length > 0) {
          int first = Integer.reverse(codes[symbol]) >>> (32 - length);
          for (int index = first; index < 1 << longest; index += 1 << length) {
            table[index] = (short) (symbol << 4 | length);
          }
        }
      }
    }

    /** The symbol that the bits start with, times 16, plus the length of its code. */
    int lookUp(long bits) {
      return table[(int) bits & ((1 << longest) - 1)];
    }
  }
}
