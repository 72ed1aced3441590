package io.hiveferry.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.setting.Settings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatSettingsTest {
  @ParameterizedTest
  @ValueSource(strings = {"\t", "\\t", "tab", "TAB"})
  void aTabHasSeveralSpellings(String typed) {
    assertThat(delimiter(typed)).isEqualTo("\t");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", " ", "\u0001", "\\", "§", "😀"})
  void anyOneCharacterDelimits(String typed) {
    assertThat(delimiter(typed)).isEqualTo(typed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "||", ", ", "\"", "\n", "\r", "\ufeff", "\ud83d"})
  void aDelimiterThatCouldNotBeReadBackIsRefused(String typed) {
    assertThatThrownBy(() -> delimiter(typed))
        .hasMessageContainingAll("BAD_SETTING", "ferry.delimiter must");
  }

  private static String delimiter(String typed) {
    return Settings.parse(FormatSettings.ALL, "ferry.", Map.of("delimiter", typed))
        .valueOf(FormatSettings.DELIMITER);
  }
}
