package io.hiveferry.delivery;

import io.hiveferry.setting.Fields;
import java.util.zip.CRC32;

/**
 * A count and a checksum of rows that ignore their order and their split into files. It tells a
 * retry of a statement from a new delivery.
 */
final class RowTally {
  private final CRC32 crc = new CRC32();
  private long count;
  private long checksum;

  static RowTally readFrom(Fields fields) {
    RowTally tally = new RowTally();
    tally.count = fields.number("rows");
    tally.checksum = fields.number("row-checksum");
    return tally;
  }

  void writeTo(Fields fields) {
    fields.put("rows", count).put("row-checksum", checksum);
  }

  void add(byte[] row, int length) {
    crc.reset();
    crc.update(row, 0, length);
    // A CRC is linear, so without mixing, two rows that swap a value could cancel out.
    long mixed = (crc.getValue() | (long) length << 32) * 0x9E3779B97F4A7C15L;
    checksum += mixed ^ (mixed >>> 29);
    count++;
  }

  void addAll(RowTally other) {
    count += other.count;
    checksum += other.checksum;
  }

  long count() {
    return count;
  }

  boolean matches(RowTally other) {
    return count == other.count && checksum == other.checksum;
  }
}
