package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;

/**
 * Reads what {@link TimeText} writes, and the other forms of ISO 8601 that java.time takes.
 * Anything else is refused with a {@link DateTimeException}, whose message may show the text.
 */
public final class TimeParser {
  private static final int DATE_LENGTH = "2024-03-31".length();
  private static final int TIMESTAMP_LENGTH = "2024-03-31 02:30:00".length();

  private TimeParser() {}

  public static LocalDate parseDate(byte[] bytes, int start, int end) {
    if (end - start == DATE_LENGTH && bytes[start + 4] == '-' && bytes[start + 7] == '-') {
      return LocalDate.of(
          digits(bytes, start, 4), digits(bytes, start + 5, 2), digits(bytes, start + 8, 2));
    }
    return LocalDate.parse(isoText(bytes, start, end));
  }

  /** A date alone stands for its midnight. */
  public static LocalDateTime parseTimestamp(byte[] bytes, int start, int end) {
    if (end - start == DATE_LENGTH) {
      return parseDate(bytes, start, end).atStartOfDay();
    }
    int time = start + DATE_LENGTH + 1;
    int fractionDigits = end - start - TIMESTAMP_LENGTH - 1;
    boolean usual =
        (fractionDigits == -1
                || (fractionDigits >= 1 && fractionDigits <= 9 && bytes[time + 8] == '.'))
            && (bytes[time - 1] == ' ' || bytes[time - 1] == 'T')
            && bytes[time + 2] == ':'
            && bytes[time + 5] == ':';
    if (!usual) {
      return LocalDateTime.parse(isoText(bytes, start, end));
    }
    long nanos =
        fractionDigits < 0
            ? 0
            : digits(bytes, time + 9, fractionDigits) * NumberText.powerOfTen(9 - fractionDigits);
    return LocalDateTime.of(
        parseDate(bytes, start, time - 1),
        LocalTime.of(
            digits(bytes, time, 2),
            digits(bytes, time + 3, 2),
            digits(bytes, time + 6, 2),
            (int) nanos));
  }

  /** Needs {@code Z} or an offset. */
  public static Instant parseInstant(byte[] bytes, int start, int end) {
    return OffsetDateTime.parse(isoText(bytes, start, end)).toInstant();
  }

  private static int digits(byte[] bytes, int start, int count) {
    int value = 0;
    for (int at = start; at < start + count; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        throw new DateTimeException("not a digit");
      }
      value = 10 * value + bytes[at] - '0';
    }
    return value;
  }

  private static String isoText(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, ISO_8859_1).replace(' ', 'T');
  }
}
