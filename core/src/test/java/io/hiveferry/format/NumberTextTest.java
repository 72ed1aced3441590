package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.schubfach.DoubleToDecimal;
import java.math.BigDecimal;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class NumberTextTest {
  private final NumberParser parser = new NumberParser();

  @Test
  void decimalsEqualBigDecimalsPlainText() {
    for (int seed = 0; seed < 20_000; seed++) {
      Random random = new Random(seed);
      long unscaled = random.nextLong() % NumberText.powerOfTen(random.nextInt(19));
      int scale = random.nextInt(19);
      assertThat(text(out -> NumberText.appendDecimal(unscaled, scale, out)))
          .as("seed %d", seed)
          .isEqualTo(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
  }

  @Test
  void doublesAreTheShortestTextThatReadsBack() {
    for (int seed = 0; seed < 100_000; seed++) {
      Random random = new Random(seed);
      long digits = random.nextLong() % NumberText.powerOfTen(random.nextInt(19));
      double round = BigDecimal.valueOf(digits, random.nextInt(19)).doubleValue();
      double[] values = {
        round, Math.nextUp(round), -round, Double.longBitsToDouble(random.nextLong())
      };
      double value = values[seed % 4];

      String text = text(out -> NumberText.appendDouble(value, out));

      assertThat(text).as("seed %d", seed).isEqualTo(DoubleToDecimal.toString(value));
      Double read = parser.parseDouble(text.getBytes(US_ASCII), 0, text.length());
      assertThat(read)
          .as("seed %d", seed)
          .isEqualTo(Double.valueOf(text))
          .isEqualTo((Double) value);
    }
  }

  @Test
  void floatingPointTextIsTheSameOnEveryJvm() {
    // Before Java 19, Double.toString gave 1.9999999999999998E23.
    assertThat(text(out -> NumberText.appendDouble(Double.parseDouble("2e23"), out)))
        .isEqualTo("2.0E23");
    assertThat(text(out -> NumberText.appendFloat(0.1f, out))).isEqualTo("0.1");
  }

  static String text(Consumer<ByteSlice> writer) {
    ByteSlice out = new ByteSlice(0);
    writer.accept(out);
    return new String(out.toArray(), US_ASCII);
  }
}
