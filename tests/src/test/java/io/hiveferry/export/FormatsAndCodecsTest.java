package io.hiveferry.export;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static io.hiveferry.testing.reader.Rows.row;
import static org.apache.commons.codec.digest.DigestUtils.md5Hex;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.reader.Delivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FormatsAndCodecsTest extends ExportSuite {
  private static final int ROWS = 20_000;
  private static final Map<String, String> EXTENSIONS =
      Map.of("none", "", "gzip", ".gz", "bzip2", ".bz2", "zstd", ".zst");

  static List<Arguments> combinations() {
    List<Arguments> all = new ArrayList<>();
    for (String scheme : List.of("sftp", "ftp")) {
      for (String format : List.of("csv", "json")) {
        for (String codec : List.of("none", "gzip", "bzip2", "zstd")) {
          all.add(Arguments.of(scheme, format, codec));
        }
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("combinations")
  void everyRowArrivesAndNothingElse(String scheme, String format, String codec) {
    ExportTable table =
        table(server(scheme), "id INT, digest STRING")
            .with("format", format)
            .with("codec", codec)
            .create()
            .insert("SELECT id, md5(CAST(id AS STRING)) FROM numbers WHERE id <= " + ROWS);

    String extension = "." + format + EXTENSIONS.get(codec);
    assertThat(table.fileNames())
        .containsExactly(table.fileName("0-2" + extension), table.fileName("1-2" + extension));
    assertSameRows(
        format.equals("csv")
            ? table.csvRows()
            : Delivered.jsonRows(table.folder()).stream()
                .map(json -> row(json.get("id").toString(), json.get("digest").textValue()))
                .toList(),
        idRows(ROWS).stream().map(id -> row(id.get(0), md5Hex(id.get(0)))).toList());
  }

  @Test
  void gzipHasOneMemberSoThatEveryReaderReadsItAll() throws IOException {
    ExportTable table =
        table("digest STRING")
            .with("chunks", 1)
            .create()
            .insert("SELECT sha2(CAST(id AS STRING), 256) FROM numbers");
    Path file = table.files().get(0);
    try (var firstMember = new GzipCompressorInputStream(Files.newInputStream(file))) {
      assertThat(firstMember.readAllBytes().length).isEqualTo(7 + 65 * SharedHive.NUMBERS);
    }
  }

  @ParameterizedTest
  @CsvSource({"sftp, gzip", "ftp, gzip", "sftp, bzip2", "sftp, zstd", "ftp, none"})
  void noRowsGiveValidFilesWithOnlyTheHeader(String scheme, String codec) {
    ExportTable table =
        table(server(scheme), "id INT, name STRING")
            .with("codec", codec)
            .create()
            .insert("SELECT id, 'x' FROM numbers WHERE 1 = 0");
    assertThat(table.files()).map(Delivered::text).containsExactly("id\tname\n", "id\tname\n");
  }

  @Test
  void noRowsOfJsonGiveValidGzipFiles() {
    ExportTable table = table("id INT").with("format", "json").create().insert(ids(0));
    assertThat(table.files()).map(Delivered::text).containsExactly("", "");
    assertThat(table.files()).allSatisfy(file -> assertThat(file).isNotEmptyFile());
  }

  @Test
  void theHeaderCanBeLeftOut() {
    ExportTable table = table("id INT").with("header", false).create().insert(ids(1));
    assertThat(table.text()).isEqualTo("1\n");
  }

  @Test
  void valuesOfSettingsIgnoreLetterCase() {
    ExportTable table =
        table("id INT").with("format", "JSON").with("codec", "None").with("chunks", "AUTO");
    assertThat(table.create().insert(ids(1)).text()).isEqualTo("{\"id\":1}\n");
  }
}
