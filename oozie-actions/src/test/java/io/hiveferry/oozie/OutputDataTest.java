package io.hiveferry.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OutputDataTest {
  private static final String AWKWARD = "a1 =:#!\\\n\r\té日";

  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void leadingEntriesArriveWholeWithinTheLimitAndACutIsMarked(int seed) throws IOException {
    Random random = new Random(seed);
    Map<String, String> output = new LinkedHashMap<>();
    for (int left = random.nextInt(20); left > 0; left--) {
      output.put(text(random) + left, text(random));
    }
    int limit = 15 + random.nextInt(600);

    Path file = write(output, limit, "output");

    assertThat(Files.size(file)).isLessThanOrEqualTo(limit);
    Properties read = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      read.load(in);
    }
    boolean marked = read.remove("truncated") != null;
    assertThat(marked).isEqualTo(read.size() < output.size());
    assertThat(read).containsAllEntriesOf(first(read.size(), output));
  }

  @Test
  void dataOfExactlyTheLimitIsKept() {
    assertThat(write(Map.of("files", "12"), 9, "output")).hasContent("files=12\n");
  }

  @Test
  void aLimitTooSmallForTheMarkLeavesNoDataButTheLogHasIt() {
    assertThat(write(Map.of("files", "12"), 8, "output")).isEmptyFile();
    assertThat(log.toString(UTF_8)).contains("files=12");
  }

  @Test
  void aFileThatCannotBeWrittenIsOnlyLogged() {
    write(Map.of("files", "12"), 2048, "missing/output");
    assertThat(log.toString(UTF_8)).contains("its output data is lost");
  }

  private Path write(Map<String, String> output, int limit, String name) {
    Path file = folder.resolve(name);
    OutputData.write(output, limit, file.toFile(), new PrintStream(log, true, UTF_8));
    return file;
  }

  private static Map<String, String> first(int count, Map<String, String> entries) {
    Map<String, String> first = new LinkedHashMap<>(entries);
    first.keySet().retainAll(List.copyOf(entries.keySet()).subList(0, count));
    return first;
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(12), 0, AWKWARD.length())
        .forEach(at -> text.append(AWKWARD.charAt(at)));
    return text.append('.').toString();
  }
}
