package io.hiveferry.testing.reader;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.hiveferry.testing.Commands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.FilenameUtils;

/** Reads delivered files from the server's own disk, with readers that share no code with ours. */
public final class Delivered {
  private static final ObjectMapper STRICT_JSON =
      JsonMapper.builder()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Delivered() {}

  /** Every entry, hidden ones too, in order of name. A missing folder has none. */
  public static List<Path> files(Path folder) {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> names(Path folder) {
    return files(folder).stream().map(file -> file.getFileName().toString()).toList();
  }

  /** The entries that a receiver would take: those whose name does not start with a dot. */
  public static List<Path> visibleFiles(Path folder) {
    return files(folder).stream()
        .filter(file -> !file.getFileName().toString().startsWith("."))
        .toList();
  }

  /** The command that writes the file's plain bytes, chosen by the file's extension. */
  public static ProcessBuilder decompressor(Path file) {
    return switch (FilenameUtils.getExtension(file.toString())) {
      case "gz" -> Commands.builder("gzip", "-dc", file);
      case "bz2" -> Commands.builder("bzip2", "-dc", file);
      case "zst" -> Commands.builder("zstd", "-dc", file);
      default -> Commands.builder("cat", file);
    };
  }

  /** Fails unless the file decompresses cleanly to valid UTF-8. */
  public static String text(Path file) {
    return Commands.output(decompressor(file));
  }

  /** RFC 4180, where an empty field is null unless it is quoted. */
  public static CSVFormat csvFormat(char delimiter) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setNullString("")
        .setQuoteMode(QuoteMode.ALL_NON_NULL)
        .get();
  }

  /** All records of one file, the header too. */
  public static List<List<String>> csv(Path file, char delimiter) {
    try (CSVParser parser = CSVParser.parse(text(file), csvFormat(delimiter))) {
      return parser.stream().map(CSVRecord::toList).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rows of all visible files, each of which must open with a header. Tab-separated. */
  public static List<List<String>> csvRows(Path folder) {
    return csvRows(folder, '\t');
  }

  public static List<List<String>> csvRows(Path folder, char delimiter) {
    List<List<String>> rows = new ArrayList<>();
    for (Path file : visibleFiles(folder)) {
      List<List<String>> records = csv(file, delimiter);
      rows.addAll(records.subList(1, records.size()));
    }
    return rows;
  }

  /** One value for each line of all visible files. */
  public static List<JsonNode> jsonRows(Path folder) {
    return visibleFiles(folder).stream()
        .flatMap(file -> text(file).lines())
        .map(Delivered::json)
        .toList();
  }

  /** Parses RFC 8259 and nothing more, and keeps every digit. */
  public static JsonNode json(String text) {
    try {
      return STRICT_JSON.readValue(text, JsonNode.class);
    } catch (IOException e) {
      throw new AssertionError("Not strict JSON: " + text, e);
    }
  }
}
