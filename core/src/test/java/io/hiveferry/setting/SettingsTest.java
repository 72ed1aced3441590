package io.hiveferry.setting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.connection.ConnectionSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsTest {
  @Test
  void allFaultsAreReportedTogetherOnOneLine() {
    assertThatThrownBy(() -> parse(Map.of("pasive", "true", "retries", "many\nmore")))
        .hasMessageContainingAll(
            "ferry.pasive is unknown (did you mean passive?)",
            "ferry.retries must be a whole number",
            "url, connection, user")
        .hasMessageNotContaining("\n");
  }

  @Test
  void aLiteralSecretIsRefusedWithoutBeingRepeated() {
    assertThatThrownBy(() -> parse(Map.of("password", "hunter2")))
        .hasMessageContainingAll("ferry.password-file", "ferry.password-alias")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anOwnAliasHidesADefaultFile() {
    Settings merged = parse(Map.of("key-alias", "own")).orElse(parse(Map.of("key-file", "/site")));
    assertThat(merged.given()).isEqualTo(Map.of("key-alias", "own"));
  }

  @ParameterizedTest
  @CsvSource({"90s,PT90S", "' 5 M',PT5M", "12h,PT12H", "2d,P2D"})
  void aTimeHasAUnit(String text, Duration expected) {
    assertThat(parse(Map.of("timeout", text)).valueOf(ConnectionSettings.TIMEOUT))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyTextSurvivesARecord(int seed) throws IOException {
    Random random = new Random(seed);
    List<String> texts =
        IntStream.range(0, 20)
            .mapToObj(i -> random.ints(i, 0, random.nextBoolean() ? 128 : 0xD000).toArray())
            .map(points -> new String(points, 0, points.length))
            .toList();
    byte[] stored =
        Fields.create().putList("texts", texts, (text, item) -> item.put("v", text)).toBytes();
    assertThat(Fields.parse(stored).list("texts", item -> item.text("v")))
        .as("seed %d", seed)
        .isEqualTo(texts);
  }

  @Test
  void aRecordOfALaterVersionIsRefused() {
    assertThatThrownBy(() -> Fields.parse(Fields.create().put("version", 2).toBytes()))
        .hasMessageContaining("format version 2");
  }

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  private static Settings parse(Map<String, String> keys) {
    return Settings.parse(ConnectionSettings.ALL, "ferry.", keys);
  }
}
