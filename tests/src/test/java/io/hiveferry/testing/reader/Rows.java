package io.hiveferry.testing.reader;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares rows as multisets, in linear time and with a short message. */
public final class Rows {
  private static final int ROWS_SHOWN = 10;

  private Rows() {}

  /** A row that may hold nulls. */
  public static List<String> row(String... values) {
    return Arrays.asList(values);
  }

  public static <T> void assertSameRows(
      Collection<? extends T> actual, Collection<? extends T> expected) {
    Map<T, Integer> surplus = new HashMap<>();
    actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
    expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);
    assertThat(surplus.entrySet().stream().limit(ROWS_SHOWN).toList())
        .as(
            "%d rows for %d expected; %d differ (below 0: missing, above: extra)",
            actual.size(), expected.size(), surplus.size())
        .isEmpty();
  }
}
