package io.hiveferry.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.setting.Settings;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamesTest {
  @Test
  void theDefaultNameHasTableChunkAndExtensions() {
    assertThat(names(Map.of(), "").nameOf(RunId.next(), 0, 2)).isEqualTo("web-clicks-0-2.csv.gz");
  }

  @Test
  void anotherValueOfAVariableIsAnotherDelivery() {
    FileNames names = names(Map.of("prefix", "acme_{var:day}"), "02");
    assertThat(names.includes("acme_02-7-12.csv.gz")).isTrue();
    assertThat(names.includes("acme_01-0-2.csv.gz")).isFalse();
    assertThat(names.includes("acme_02-0-2.csv.gz.bak")).isFalse();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aVariablesValueStaysText(int seed) {
    String[] pieces = {"{chunk}", "{run}", ".*", "+", "$1", "[0-9]", "é", "(", "a b", "%s"};
    String value =
        new Random(seed)
            .ints(4, 0, pieces.length)
            .mapToObj(i -> pieces[i])
            .collect(Collectors.joining());
    FileNames names = names(Map.of("prefix", "x{var:day}"), value);
    String name = names.nameOf(RunId.next(), 1, 2);
    assertThat(name).as("seed %d", seed).isEqualTo("x" + value + "-1-2.csv.gz");
    assertThat(names.includes(name)).as("seed %d", seed).isTrue();
    assertThat(names.includes("x5555-1-2.csv.gz")).as("seed %d", seed).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"../up", "a\\b", "a\r\nDELE b", ".ferry-x", " lead"})
  void aValueCannotLeaveTheFolderOrEndACommand(String value) {
    assertThatThrownBy(() -> names(Map.of("prefix", "{var:day}"), value))
        .hasMessageContainingAll("BAD_SETTING", "the file name");
  }

  @ParameterizedTest
  @CsvSource({
    "file-name,feed.csv,lacks {chunk}",
    "file-name,{prefx}-{chunk},did you mean prefix",
    "prefix,{chunk},unknown placeholder",
    "prefix,a{run,brace",
    "prefix,a${day},{var:NAME}",
    "chunks,0,from 1 to 10000"
  })
  void aWrongTemplateIsExplained(String key, String value, String explanation) {
    assertThatThrownBy(() -> names(Map.of(key, value), "x")).hasMessageContaining(explanation);
  }

  static IntStream seeds() {
    return IntStream.range(0, 30);
  }

  private static FileNames names(Map<String, String> keys, String variable) {
    Settings settings = Settings.parse(DeliverySettings.ALL, "ferry.", keys);
    return FileNames.of(settings, "web", "clicks", ".csv", name -> variable);
  }
}
