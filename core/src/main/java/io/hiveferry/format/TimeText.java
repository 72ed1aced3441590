package io.hiveferry.format;

import static io.hiveferry.format.NumberText.appendLong;
import static io.hiveferry.format.NumberText.putDigits;
import static io.hiveferry.format.NumberText.putTwoDigits;

import java.time.LocalDate;

/** Writes dates, times and intervals as ASCII, in the proleptic Gregorian calendar. */
public final class TimeText {
  private static final int SECONDS_A_DAY = 86_400;

  private TimeText() {}

  /** {@code 2024-03-31}. A year before 0 or after 9999 has a sign, as in ISO 8601. */
  public static void appendDate(long epochDay, ByteSlice out) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    int year = date.getYear();
    if (year < 0 || year > 9999) {
      out.appendLatin1(date.toString());
      return;
    }
    byte[] bytes = out.reserve(10);
    int at = out.length();
    putTwoDigits(year / 100, bytes, at);
    putPairs(year % 100, date.getMonthValue(), date.getDayOfMonth(), '-', bytes, at + 2);
    out.setLength(at + 10);
  }

  /** {@code 2024-03-31 02:30:00.12}, with as many fraction digits as are needed. */
  public static void appendTimestamp(long epochSecond, int nanos, ByteSlice out) {
    appendDateAndTime(epochSecond, nanos, ' ', out);
  }

  /** {@code 2024-03-31T02:30:00.12Z}: in UTC, since a zone's name leaves an hour a year unclear. */
  public static void appendInstant(long epochSecond, int nanos, ByteSlice out) {
    appendDateAndTime(epochSecond, nanos, 'T', out);
    out.append((byte) 'Z');
  }

  /** {@code -1-2} for minus one year and two months. */
  public static void appendYearsAndMonths(long months, ByteSlice out) {
    if (months < 0) {
      out.append((byte) '-');
    }
    appendLong(Math.abs(months) / 12, out);
    out.append((byte) '-');
    appendLong(Math.abs(months) % 12, out);
  }

  /** {@code -1 02:03:04.500000000}. The two parts must not differ in sign. */
  public static void appendDaysAndTime(long seconds, int nanos, ByteSlice out) {
    if (seconds < 0 || nanos < 0) {
      out.append((byte) '-');
    }
    appendLong(Math.abs(seconds / SECONDS_A_DAY), out);
    appendTime(' ', (int) Math.abs(seconds % SECONDS_A_DAY), out);
    appendNanos(Math.abs(nanos), out);
  }

  private static void appendDateAndTime(long epochSecond, int nanos, char between, ByteSlice out) {
    long day = Math.floorDiv(epochSecond, (long) SECONDS_A_DAY);
    appendDate(day, out);
    appendTime(between, (int) (epochSecond - day * SECONDS_A_DAY), out);
    if (nanos != 0) {
      appendNanos(nanos, out);
      NumberText.dropZeros(8, out);
    }
  }

  private static void appendTime(char before, int second, ByteSlice out) {
    byte[] bytes = out.reserve(9);
    int at = out.length();
    bytes[at] = (byte) before;
    putPairs(second / 3600, second / 60 % 60, second % 60, ':', bytes, at + 1);
    out.setLength(at + 9);
  }

  private static void appendNanos(int nanos, ByteSlice out) {
    out.append((byte) '.');
    out.setLength(putDigits(nanos, 9, out.reserve(9), out.length()));
  }

  private static void putPairs(
      int first, int second, int third, char between, byte[] bytes, int at) {
    putTwoDigits(first, bytes, at);
    bytes[at + 2] = (byte) between;
    putTwoDigits(second, bytes, at + 3);
    bytes[at + 5] = (byte) between;
    putTwoDigits(third, bytes, at + 6);
  }
}
