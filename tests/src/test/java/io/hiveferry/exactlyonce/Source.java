package io.hiveferry.exactlyonce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.sandbox.hive.Sql;
import io.hiveferry.testing.Scratch;
import io.hiveferry.testing.engine.Trap;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** The table {@code source}: the ids 1 to 12,000, each with a payload, read by three tasks. */
final class Source {
  static final String COLUMNS = "id BIGINT, payload STRING";
  static final String ALL = "SELECT id, payload FROM source";
  static final int TASKS = 3;
  static final int ROWS = 12_000;

  /** An id near the end of the second task's rows, by when that task has sent part of its file. */
  static final int LATE_ID = 7_900;

  /** The rows' size as CSV, roughly. */
  static final int BYTES = ROWS * 262;

  private static final List<List<String>> EVERY_ROW =
      LongStream.rangeClosed(1, ROWS)
          .mapToObj(Long::toString)
          .map(id -> List.of(id, DigestUtils.sha512Hex(id) + DigestUtils.sha512Hex("-" + id)))
          .toList();

  private Source() {}

  static void create(HiveSession session) throws IOException {
    session.execute(
        "CREATE EXTERNAL TABLE source (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"
            .formatted(COLUMNS));
    try (Scratch files = new Scratch()) {
      for (int task = 0; task < TASKS; task++) {
        // A gzip file is never split.
        try (OutputStream out =
            new GZIPOutputStream(Files.newOutputStream(files.resolve(task + ".gz")))) {
          for (List<String> row : rows(task * ROWS / TASKS + 1, (task + 1) * ROWS / TASKS)) {
            out.write((String.join(",", row) + "\n").getBytes(UTF_8));
          }
        }
      }
      session.execute("LOAD DATA LOCAL INPATH " + Sql.literal(files.root()) + " INTO TABLE source");
    }
  }

  /** Gives each file a task of its own, and the session the trap function. */
  static HiveSession prepare(HiveSession session) {
    session.execute(
        "SET tez.grouping.min-size=1",
        "SET tez.grouping.max-size=1",
        "SET hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat");
    Trap.install(session);
    return session;
  }

  /** Selects every row, and springs the trap at {@link #LATE_ID}. */
  static String through(Trap trap) {
    return "SELECT " + trap.at(LATE_ID) + ", payload FROM source";
  }

  static List<List<String>> rows() {
    return rows(1, ROWS);
  }

  static List<List<String>> rows(int first, int last) {
    return EVERY_ROW.subList(first - 1, last);
  }
}
