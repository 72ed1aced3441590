package io.hiveferry.delivery;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names one execution of a statement: the time in UTC, then random digits. Sorts by time. */
final class RunId {
  static final String PATTERN = "[0-9]{8}T[0-9]{9}Z[0-9a-f]{8}";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final String text;

  private RunId(String text) {
    this.text = text;
  }

  static RunId next() {
    return new RunId(TIME.format(Instant.now()) + randomDigits());
  }

  static Optional<RunId> parse(String text) {
    return text.matches(PATTERN) ? Optional.of(new RunId(text)) : Optional.empty();
  }

  static String randomDigits() {
    return UUID.randomUUID().toString().substring(0, 8);
  }

  boolean isOlderThan(Duration age) {
    return text.compareTo(TIME.format(Instant.now().minus(age))) < 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunId && text.equals(((RunId) other).text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
