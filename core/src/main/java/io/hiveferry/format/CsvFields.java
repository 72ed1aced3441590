package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one CSV record at a time, as ranges of {@link #bytes}. Commons CSV parses a record
 * that has quotes; any other is only cut at its delimiters. For one thread.
 */
public final class CsvFields {
  // The parser sees each byte as one char, so that any bytes pass. These two are beyond them.
  private static final char DELIMITER = 0x100;
  private static final char END = 0x101;

  /** That quote mode makes the parser tell an empty field from a quoted empty string. */
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180
          .builder()
          .setDelimiter(DELIMITER)
          .setQuoteMode(QuoteMode.ALL_NON_NULL)
          .get();

  private static final int NULL = -1;

  private final byte[] delimiter;
  private final ByteSlice unquoted = new ByteSlice();
  private final Feed feed = new Feed();
  private @Nullable Iterator<CSVRecord> parser;

  private byte[] bytes = {};
  private int[] starts = new int[32];
  private int[] lengths = new int[32];
  private int count;

  public CsvFields(String delimiter) {
    this.delimiter = delimiter.getBytes(UTF_8);
  }

  /** Takes a record without its line end. The array must not change while its fields are read. */
  public void split(byte[] record, int length) {
    bytes = record;
    count = 0;
    byte first = delimiter[0];
    int start = 0;
    for (int at = 0; at < length; at++) {
      if (record[at] == first && isDelimiter(record, at, length)) {
        add(start, at == start ? NULL : at - start);
        start = at + delimiter.length;
      } else if (record[at] == '"') {
        parse(record, length);
        return;
      }
    }
    add(start, length == start ? NULL : length - start);
  }

  public int count() {
    return count;
  }

  public byte[] bytes() {
    return bytes;
  }

  public boolean isNull(int field) {
    return lengths[field] == NULL;
  }

  public int start(int field) {
    return starts[field];
  }

  public int end(int field) {
    return starts[field] + Math.max(0, lengths[field]);
  }

  private boolean isDelimiter(byte[] record, int at, int end) {
    return delimiter.length == 1 || CsvText.holds(delimiter, record, at, end);
  }

  private void add(int start, int length) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
      lengths = Arrays.copyOf(lengths, 2 * count);
    }
    starts[count] = start;
    lengths[count++] = length;
  }

  private void parse(byte[] record, int length) {
    feed.load(record, length);
    CSVRecord fields = nextRecord();
    count = 0;
    unquoted.clear();
    byte[] target = unquoted.reserve(length);
    int at = 0;
    for (int i = 0; i < fields.size() - 1; i++) {
      String field = fields.get(i);
      int start = at;
      for (int j = 0; field != null && j < field.length(); j++) {
        char next = field.charAt(j);
        if (next == DELIMITER) {
          System.arraycopy(delimiter, 0, target, at, delimiter.length);
          at += delimiter.length;
        } else {
          target[at++] = (byte) next;
        }
      }
      add(start, field == null ? NULL : at - start);
    }
    bytes = target;
  }

  /** One parser serves all records, as making one costs more than parsing a record. */
  private CSVRecord nextRecord() {
    try {
      if (parser == null) {
        parser = FORMAT.parse(feed).iterator();
      }
      CSVRecord record = parser.next();
      String last = record.get(record.size() - 1);
      if (last != null && last.length() == 1 && last.charAt(0) == END) {
        return record;
      }
      throw malformed(null);
    } catch (IOException | UncheckedIOException e) {
      throw malformed(e);
    }
  }

  private FerryException malformed(@Nullable Exception cause) {
    parser = null;
    return new FerryException(
        ErrorCode.UNREADABLE_VALUE,
        "a line has a quote that is not closed, or text after a closing quote",
        "Check the file's quoting and its delimiter. A value that holds a line break needs JSON.",
        cause);
  }

  /** Gives the parser one record, with a last field that shows whether all of it was taken. */
  private final class Feed extends Reader {
    private char[] chars = {};
    private int next;
    private int end;

    void load(byte[] record, int length) {
      if (chars.length < length + 3) {
        chars = new char[length + length / 2 + 3];
      }
      next = 0;
      end = 0;
      for (int at = 0; at < length; ) {
        boolean delimits = record[at] == delimiter[0] && isDelimiter(record, at, length);
        chars[end++] = delimits ? DELIMITER : (char) (record[at] & 0xff);
        at += delimits ? delimiter.length : 1;
      }
      chars[end++] = DELIMITER;
      chars[end++] = END;
      chars[end++] = '\n';
    }

    @Override
    public int read(char[] target, int offset, int most) {
      if (next == end) {
        return -1;
      }
      int taken = Math.min(most, end - next);
      System.arraycopy(chars, next, target, offset, taken);
      next += taken;
      return taken;
    }

    @Override
    public void close() {}
  }
}
