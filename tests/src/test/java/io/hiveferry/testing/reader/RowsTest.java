package io.hiveferry.testing.reader;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static io.hiveferry.testing.reader.Rows.row;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsTest {
  @Test
  void aDoubledRowDoesNotMakeUpForALostOne() {
    assertThatThrownBy(() -> assertSameRows(List.of("a", "a", "b"), List.of("a", "b", "b")))
        .hasMessageContainingAll("\"a\"=1", "\"b\"=-1");
  }

  @Test
  void theCsvReaderTellsNullFromTheEmptyString(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "header\n\n\"\"\n \n");
    assertSameRows(Delivered.csvRows(folder), List.of(row(" "), row(""), row((String) null)));
  }
}
