package io.hiveferry.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hiveferry.bench.ExportCase.Column;
import io.hiveferry.testing.reader.Delivered;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.csv.CSVRecord;

/** What a delivery holds. The checksum ignores the order of rows and the file that each is in. */
record Contents(int files, long rows, long checksum) {
  static Contents read(Path folder, ExportCase job) throws IOException {
    List<Path> files = Delivered.files(folder);
    LongSummaryStatistics hashes = new LongSummaryStatistics();
    for (Path file : files) {
      Process gzip = Delivered.decompressor(file).redirectError(Redirect.INHERIT).start();
      try (BufferedReader text = gzip.inputReader(UTF_8)) {
        rows(text, job).forEach(row -> hashes.accept(hash(row, job.source().columns())));
      }
      if (gzip.onExit().join().exitValue() != 0) {
        throw new IOException(file + " is damaged");
      }
    }
    return new Contents(files.size(), hashes.getCount(), hashes.getSum());
  }

  private static Stream<List<String>> rows(BufferedReader text, ExportCase job) throws IOException {
    return switch (job.format()) {
      case CSV -> Delivered.csvFormat('\t').parse(text).stream().map(CSVRecord::toList);
      case JSON -> text.lines().map(line -> values(Delivered.json(line), job.source().columns()));
    };
  }

  private static List<String> values(JsonNode row, List<Column> columns) {
    return columns.stream().map(column -> row.required(column.name()).asText(null)).toList();
  }

  private static long hash(List<String> row, List<Column> columns) {
    StringJoiner text = new StringJoiner("\0");
    for (int i = 0; i < row.size(); i++) {
      String value = row.get(i);
      // Hive's JSON SerDe writes 2.50 as 2.5.
      boolean decimal = value != null && columns.get(i).isDecimal();
      text.add(decimal ? new BigDecimal(value).stripTrailingZeros().toString() : value);
    }
    return ByteBuffer.wrap(DigestUtils.md5(text.toString())).getLong();
  }
}
