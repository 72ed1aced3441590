package io.hiveferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.error.FerryException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFieldsTest {
  /** Every line of up to nine letters, quotes and delimiters. */
  @ParameterizedTest
  @ValueSource(strings = {"#", "€"})
  void linesAreReadOrRefusedExactlyAsByCommonsCsv(String delimiter) throws IOException {
    CsvFields fields = new CsvFields(delimiter);
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .get();
    for (int length = 1, lines = 3; length <= 9; length++, lines *= 3) {
      for (int number = lines; number < 2 * lines; number++) {
        String line =
            Integer.toString(number, 3).substring(1).replace("1", "\"").replace("2", delimiter);
        assertThat(ours(fields, line)).as(line).isEqualTo(theirs(format, line));
      }
    }
  }

  private static Optional<List<String>> ours(CsvFields fields, String line) {
    byte[] bytes = line.getBytes(UTF_8);
    try {
      fields.split(bytes, bytes.length);
    } catch (FerryException e) {
      return Optional.empty();
    }
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < fields.count(); i++) {
      int start = fields.start(i);
      texts.add(
          fields.isNull(i)
              ? null
              : new String(fields.bytes(), start, fields.end(i) - start, UTF_8));
    }
    return Optional.of(texts);
  }

  private static Optional<List<String>> theirs(CSVFormat format, String line) throws IOException {
    try (CSVParser parser = CSVParser.parse(line + "\n", format)) {
      return Optional.of(parser.iterator().next().toList());
    } catch (UncheckedIOException e) {
      return Optional.empty();
    }
  }
}
