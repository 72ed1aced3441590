package io.hiveferry.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TablePrinterTest {
  private final StringWriter out = new StringWriter();

  @Test
  void columnsLineUpAndControlCharactersShowAsText() {
    RowPrinter printer = new TablePrinter(out, List.of("id", "name"));
    printer.print(Arrays.asList("1", "Zoë\n\u001b"));
    printer.print(Arrays.asList(null, ""));
    printer.finish();
    assertThat(out.toString())
        .isEqualTo(
            """
            +------+-------------+
            | id   | name        |
            +------+-------------+
            | 1    | Zoë\\n\\u001B |
            | NULL |             |
            +------+-------------+
            """);
  }

  @Test
  void everyRowOfALongResultIsPrintedOnce() {
    RowPrinter printer = new TablePrinter(out, List.of("id"));
    List<String> ids = IntStream.range(0, 2500).mapToObj(Integer::toString).toList();
    ids.forEach(id -> printer.print(List.of(id)));
    printer.finish();
    assertThat(out.toString().replaceAll("[^0-9]+", " ").strip()).isEqualTo(String.join(" ", ids));
  }
}
