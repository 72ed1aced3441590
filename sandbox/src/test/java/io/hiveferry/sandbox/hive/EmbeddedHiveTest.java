package io.hiveferry.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedHiveTest {
  private static final String[] FILES_BEFORE = new File(".").list();

  @TempDir static Path home;
  private static EmbeddedHive hive;
  private static HiveSession session;

  @BeforeAll
  static void start() throws IOException {
    hive = EmbeddedHive.builder(home).forSmallQueries().start();
    session = hive.openSession();
  }

  @AfterAll
  static void stop() throws IOException {
    hive.close();
  }

  @Test
  void nullStaysApartFromTheWord() {
    assertThat(session.query("SELECT CAST(NULL AS STRING), 'NULL', '', 'Zoë'"))
        .containsExactly(Arrays.asList(null, "NULL", "", "Zoë"));
  }

  @Test
  void aLargeResultIsStreamedWhole() {
    LongSummaryStatistics ids = new LongSummaryStatistics();
    try (HiveStatement statement = session.createStatement()) {
      statement.execute("SELECT posexplode(split(space(49999), ' ')) AS (id, blank)");
      statement.forEachRow(row -> ids.accept(Long.parseLong(row.get(0))));
      assertThat(statement.columns()).containsExactly("id", "blank");
    }
    assertThat(ids.getCount()).isEqualTo(50_000);
    assertThat(ids.getSum()).isEqualTo(49_999L * 50_000 / 2);
  }

  @Test
  void aFailureCarriesHivesMessage() {
    assertThatThrownBy(() -> session.execute("SELECT * FROM absent"))
        .isInstanceOf(HiveFailure.class)
        .hasMessageStartingWith("Error while compiling statement")
        .hasMessageContaining("Table not found 'absent'");
  }

  @Test
  void sessionsKeepTheirOwnVariables() {
    try (HiveSession other = hive.openSession()) {
      session.execute("SET hivevar:side=left");
      other.execute("SET hivevar:side=right");
      assertThat(session.query("SELECT '${side}'")).containsExactly(List.of("left"));
    }
  }

  @Test
  void aRelativePathStartsAtTheCallersDirectory() throws IOException {
    session.execute(
        "CREATE TABLE pom (line STRING)", "LOAD DATA LOCAL INPATH 'pom.xml' INTO TABLE pom");
    assertThat(session.query("SELECT * FROM pom"))
        .hasSameSizeAs(Files.readAllLines(Path.of("pom.xml")));
  }

  @Test
  void aHomeServesOneHiveAtATime() {
    assertThatThrownBy(() -> EmbeddedHive.builder(home).start())
        .hasMessageContaining("Another Hive is using");
  }

  @Test
  void aCrashKeepsTheTablesAndLittersNothing() throws IOException {
    session.execute("CREATE TABLE kept (id INT)", "INSERT INTO kept VALUES (1), (2)");
    hive.kill();
    assertThat(new File(".").list()).containsExactlyInAnyOrder(FILES_BEFORE);
    assertThatThrownBy(() -> session.execute("SELECT 1"))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(hive.logFile().toString());
    stop();
    start();
    assertThat(session.query("SELECT sum(id) FROM kept")).containsExactly(List.of("3"));
  }
}
