package io.hiveferry.format;

import static io.hiveferry.format.NumberTextTest.text;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeTextTest {
  @Test
  void timestampsEqualTheIsoTextAndReadBack() {
    for (int seed = 0; seed < 20_000; seed++) {
      Random random = new Random(seed);
      long second = random.nextLong() >> random.nextInt(22, 50);
      int unit = (int) NumberText.powerOfTen(random.nextInt(10));
      int nanos = random.nextInt(1_000_000_000) / unit * unit;
      LocalDateTime time = LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC);

      String text = text(out -> TimeText.appendTimestamp(second, nanos, out));

      assertThat(text)
          .as("seed %d", seed)
          .isEqualTo(ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
      assertThat(TimeParser.parseTimestamp(text.getBytes(US_ASCII), 0, text.length()))
          .as("seed %d", seed)
          .isEqualTo(time);
    }
  }
}
