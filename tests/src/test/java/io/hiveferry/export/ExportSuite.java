package io.hiveferry.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.sandbox.hive.HiveFailure;
import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.server.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A suite with its own session on the shared Hive. */
@ExtendWith(SharedHive.Resolver.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ExportSuite {
  /** Fails as soon as it runs. Any other error shows that the query was never started. */
  static final String DOOMED_QUERY = "SELECT id FROM numbers WHERE assert_true(id < 0) IS NULL";

  SharedHive shared;
  HiveSession session;
  @TempDir Path local;

  @BeforeAll
  void openSession(SharedHive sharedHive) {
    shared = sharedHive;
    session = shared.hive.openSession();
  }

  @AfterAll
  void closeSession() {
    session.close();
  }

  TestServer server(String scheme) {
    return scheme.equals("ftp") ? shared.ftp : shared.sftp;
  }

  /** A table on the shared OpenSSH, not yet created. */
  ExportTable table(String columns) {
    return table(shared.sftp, columns);
  }

  ExportTable table(TestServer server, String columns) {
    return new ExportTable(session, server, columns);
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(local.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All that a statement prints, as one text. */
  String printed(String sql) {
    return session.query(sql).stream().map(List::toString).collect(joining("\n"));
  }

  /** The query for the ids from 1 to {@code count}. */
  static String ids(int count) {
    return "SELECT id FROM numbers WHERE id <= " + count;
  }

  static List<List<String>> idRows(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(id -> List.of(Integer.toString(id))).toList();
  }

  /** Asserts on the first line of the error, which is all that Hue shows. */
  static AbstractStringAssert<?> assertRefused(ErrorCode code, ThrowingCallable statement) {
    String message =
        assertThatThrownBy(statement).isInstanceOf(HiveFailure.class).actual().getMessage();
    return assertThat(message.lines().findFirst().orElseThrow())
        .contains(code.id() + " " + code + ": ")
        .doesNotContain("Vertex failed");
  }
}
