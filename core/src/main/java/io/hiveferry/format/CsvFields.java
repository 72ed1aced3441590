package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRow;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.util.Arrays;

/**
 * The fields of one CSV record at a time, as ranges of {@link #bytes}. FastCSV parses a record that
 * has quotes; any other is only cut at its delimiters. For one thread.
 */
public final class CsvFields {
  /**
   * The parser sees each byte as one char, so that any bytes pass. This one, which is no byte,
   * stands for a delimiter of several.
   */
  private static final String WIDE_DELIMITER = "\u0100";

  private static final int NULL = -1;

  private final byte[] delimiter;
  private final ByteSlice unquoted = new ByteSlice();
  private final String delimiterAsChars;
  private final char separator;
  private final CsvReader.CsvReaderBuilder parser;

  private byte[] bytes = {};
  private int[] starts = new int[32];
  private int[] lengths = new int[32];
  private int count;

  public CsvFields(String delimiter) {
    this.delimiter = delimiter.getBytes(UTF_8);
    delimiterAsChars = new String(this.delimiter, ISO_8859_1);
    separator = (this.delimiter.length == 1 ? delimiter : WIDE_DELIMITER).charAt(0);
    // Comments are off, but their character must differ from the separator.
    parser =
        CsvReader.builder()
            .fieldSeparator(separator)
            .commentCharacter('\u0101')
            .skipEmptyRows(false);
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

  /** The parser neither refuses bad quoting nor tells NULL from "": each field's extent does. */
  private void parse(byte[] record, int length) {
    String text = new String(record, 0, length, ISO_8859_1);
    if (delimiter.length > 1) {
      text = text.replace(delimiterAsChars, WIDE_DELIMITER);
    }
    CsvRow row = parser.build(text).iterator().next();
    count = 0;
    unquoted.clear();
    int end = -1;
    for (int i = 0; i < row.getFieldCount(); i++) {
      String field = row.getField(i);
      int start = end + 1;
      boolean quoted = start < text.length() && text.charAt(start) == '"';
      end = quoted ? endOfQuoted(field, text, start) : start + field.length();
      if (end > text.length() || (end < text.length() && text.charAt(end) != separator)) {
        throw malformed();
      }
      int at = unquoted.length();
      unquoted.appendLatin1(
          delimiter.length > 1 ? field.replace(WIDE_DELIMITER, delimiterAsChars) : field);
      add(at, end == start ? NULL : unquoted.length() - at);
    }
    if (end != text.length()) {
      throw malformed();
    }
    bytes = unquoted.bytes();
  }

  /** Requires the text to hold the field in quotes, with each quote of its own doubled. */
  private static int endOfQuoted(String field, String text, int start) {
    int offset = start + 1;
    for (int at = field.indexOf('"'); at >= 0; at = field.indexOf('"', at + 1)) {
      if (!text.startsWith("\"\"", offset++ + at)) {
        throw malformed();
      }
    }
    int closing = offset + field.length();
    if (!text.startsWith("\"", closing)) {
      throw malformed();
    }
    return closing + 1;
  }

  private static FerryException malformed() {
    return new FerryException(
        ErrorCode.UNREADABLE_VALUE,
        "a line has a quote that is not closed, or text after a closing quote",
        "Check the file's quoting and its delimiter. A value that holds a line break needs JSON.");
  }
}
