package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Makes CSV fields (RFC 4180) of text that is already in the buffer, so that it is copied only
 * once. The buffer holds one line. A NULL is a field for which nothing is written or called.
 */
public final class CsvText {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final byte[] delimiter;
  private final boolean[] suspect = new boolean[256];
  private final boolean delimiterInPlainText;

  public CsvText(String delimiter) {
    this.delimiter = delimiter.getBytes(UTF_8);
    delimiterInPlainText = delimiter.matches("[0-9A-Za-z+/=:. -]");
    suspect['"'] = true;
    suspect['\r'] = true;
    suspect['\n'] = true;
    suspect[this.delimiter[0] & 0xff] = true;
  }

  /** A whole line of texts, such as the header. */
  public byte[] line(List<String> fields) {
    ByteSlice out = new ByteSlice();
    for (int i = 0; i < fields.size(); i++) {
      if (i > 0) {
        appendDelimiter(out);
      }
      int start = out.length();
      out.append(fields.get(i).getBytes(UTF_8));
      closeField(start, out);
    }
    closeLine(out);
    return out.toArray();
  }

  public void appendDelimiter(ByteSlice out) {
    if (delimiter.length == 1) {
      out.append(delimiter[0]);
    } else {
      out.append(delimiter);
    }
  }

  /** Closes a field that holds a number, a boolean, a time, Base64 or a hash. */
  public void closePlainField(int start, ByteSlice out) {
    if (delimiterInPlainText || start == out.length()) {
      closeField(start, out);
    }
  }

  /** Quotes what was appended since {@code start}, if a reader could mistake it. */
  public void closeField(int start, ByteSlice out) {
    if (needsQuotes(out.bytes(), start, out.length())) {
      quote(start, out);
    }
  }

  public void closeLine(ByteSlice out) {
    byte[] bytes = out.bytes();
    if (out.length() == 2 && bytes[0] == '\\' && bytes[1] == '.') {
      // This line would end PostgreSQL's COPY. Either of its characters may be the delimiter.
      out.clear();
      out.appendLatin1(
          delimiter[0] == '\\' ? "\\\".\"" : delimiter[0] == '.' ? "\"\\\"." : "\"\\.\"");
    }
    out.append((byte) '\n');
  }

  private boolean needsQuotes(byte[] bytes, int start, int end) {
    // Readers drop a byte order mark at the start of a file, and any line may come first.
    if (start == end || (start == 0 && holds(BYTE_ORDER_MARK, bytes, start, end))) {
      return true;
    }
    boolean[] suspect = this.suspect;
    for (int at = start; at < end; at++) {
      if (suspect[bytes[at] & 0xff] && (bytes[at] >= 0 || holds(delimiter, bytes, at, end))) {
        return true;
      }
    }
    return false;
  }

  static boolean holds(byte[] wanted, byte[] bytes, int at, int end) {
    for (byte value : wanted) {
      if (at == end || bytes[at++] != value) {
        return false;
      }
    }
    return true;
  }

  private static void quote(int start, ByteSlice out) {
    byte[] bytes = out.bytes();
    int from = out.length();
    int quotes = 0;
    for (int at = start; at < from; at++) {
      quotes += bytes[at] == '"' ? 1 : 0;
    }
    bytes = out.reserve(quotes + 2L);
    int to = from + quotes + 2;
    out.setLength(to);
    bytes[--to] = '"';
    // Backwards, so that no byte is overwritten before it has moved.
    while (to > from + 1) {
      byte value = bytes[--from];
      bytes[--to] = value;
      if (value == '"') {
        bytes[--to] = value;
      }
    }
    System.arraycopy(bytes, start, bytes, start + 1, from - start);
    bytes[start] = '"';
  }
}
