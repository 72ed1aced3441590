package io.hiveferry.export;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.reader.Delivered;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChunksTest extends ExportSuite {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a STRING, b INT, c STRING        | 'same', id, 'same'",
        "a INT, b STRING                  | id, 'same'",
        "a STRING, b ARRAY<INT>           | 'same', array(id)",
        "a MAP<STRING,INT>                | map('key', id)"
      },
      quoteCharacter = '`')
  void chunksAreEvenWhicheverColumnIsConstant(String columns, String values) {
    ExportTable table =
        table(columns).with("chunks", 3).create().insert("SELECT " + values + " FROM numbers");
    assertThat(table.files())
        .hasSize(3)
        .allSatisfy(
            file ->
                assertThat(Delivered.csv(file, '\t').size())
                    .isCloseTo(SharedHive.NUMBERS / 3, withinPercentage(10)));
    assertThat(table.csvRows()).hasSize(SharedHive.NUMBERS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VALUES (1), (2), (3)",
        "SELECT DISTINCT id % 3 + 1 FROM numbers",
        "SELECT id FROM numbers ORDER BY id LIMIT 3",
        "SELECT a.id FROM numbers a JOIN numbers b ON a.id = b.id * 1 WHERE b.id < 4",
        "SELECT id FROM numbers WHERE id < 3 UNION ALL SELECT 3"
      })
  void anyQueryGivesExactlyTheNumberOfFilesAskedFor(String query) {
    ExportTable table = table("id INT").with("chunks", 5).create().insert(query);
    assertThat(table.fileNames())
        .isEqualTo(IntStream.range(0, 5).mapToObj(i -> table.fileName(i + "-5.csv.gz")).toList());
    assertSameRows(table.csvRows(), idRows(3));
  }

  @Test
  void fewerReducersThanChunksStillGiveEveryChunk() {
    try (HiveSession limited = shared.hive.openSession()) {
      limited.execute("SET hive.exec.reducers.max=2");
      ExportTable table =
          new ExportTable(limited, shared.sftp, "id INT")
              .with("chunks", 4)
              .create()
              .insert(ids(999));
      assertThat(table.fileNames()).hasSize(4).allMatch(name -> name.endsWith("-4.csv.gz"));
      assertSameRows(table.csvRows(), idRows(999));
    }
  }

  @Test
  void theShuffleDoesNotSort() {
    assertThat(plan(table("id INT").create()))
        .contains("Reducer 2 <- Map 1 (CUSTOM_SIMPLE_EDGE)")
        .doesNotContain("Reducer 3");
  }

  @Test
  void anExportLeavesTheSessionsSettingsAlone() {
    table("id INT").create().insert(ids(1));
    assertThat(printed("SET hive.optimize.clustered.sort")).contains("=true");
    assertThat(printed("SET hive.stats.column.autogather")).contains("=true");
  }

  @Test
  void aSingleChunkKeepsTheOrderOfTheQuery() {
    List<List<String>> descending = new ArrayList<>(idRows(SharedHive.NUMBERS));
    Collections.reverse(descending);
    ExportTable table =
        table("id INT")
            .with("chunks", 1)
            .create()
            .insert("SELECT id FROM numbers ORDER BY id DESC");
    assertThat(table.fileNames()).containsExactly(table.fileName("0-1.csv.gz"));
    assertThat(table.csvRows()).isEqualTo(descending);
  }

  @Test
  void onMapReduceAnOrderThatOneChunkWouldLoseIsRefusedWithTheFormThatKeepsIt() {
    try (HiveSession mapReduce = shared.hive.openSession()) {
      mapReduce.execute("SET hive.execution.engine=mr");
      ExportTable table = new ExportTable(mapReduce, shared.sftp, "id INT").with("chunks", 1);
      String query = "SELECT id FROM numbers ORDER BY id LIMIT 999";

      assertThatThrownBy(() -> table.create().insert(query))
          .hasMessageContainingAll("UNSUPPORTED_ENGINE", "ferry.chunks to auto");

      assertThat(table.alter("chunks", "auto").insert(query).files()).hasSize(1);
      assertThat(table.csvRows()).isEqualTo(idRows(999));
    }
  }

  @Test
  void autoSkipsTheShuffle() {
    ExportTable table = table("id INT").with("chunks", "auto").create();
    assertThat(plan(table)).contains("Map 1").doesNotContain("Reducer");
    assertSameRows(table.insert(ids(999)).csvRows(), idRows(999));
    assertThat(table.fileNames()).containsExactly(table.fileName("0-1.csv.gz"));
  }

  @Test
  void autoWritesAFileForEachTask() {
    try (HiveSession threeReducers = shared.hive.openSession()) {
      threeReducers.execute("SET mapreduce.job.reduces=3");
      ExportTable table =
          new ExportTable(threeReducers, shared.ftp, "id INT")
              .with("chunks", "auto")
              .create()
              .insert(ids(999) + " GROUP BY id");
      assertThat(table.fileNames())
          .isEqualTo(IntStream.range(0, 3).mapToObj(i -> table.fileName(i + "-3.csv.gz")).toList());
      assertSameRows(table.csvRows(), idRows(999));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "auto, 1"})
  void anEmptySourceStillGivesHeaders(String chunks, int files) {
    session.execute("CREATE TABLE IF NOT EXISTS nothing (id INT) STORED AS ORC");
    ExportTable table =
        table("id INT").with("chunks", chunks).create().insert("SELECT * FROM nothing");
    assertThat(table.text()).isEqualTo("id\n".repeat(files));
  }

  @Test
  void aTableMadeLikeAnOrdinaryOneDelivers() {
    session.execute("CREATE TABLE IF NOT EXISTS nothing (id INT) STORED AS ORC");
    ExportTable table = table("");
    session.execute(
        "CREATE EXTERNAL TABLE %s LIKE nothing %s %s"
            .formatted(table.name(), ExportTable.STORED_BY, table.tblproperties()));

    assertThat(table.insert(ids(99)).files()).hasSize(2);
    assertSameRows(table.csvRows(), idRows(99));
  }

  @Test
  void aNewNumberOfChunksTakesEffect() {
    ExportTable table = table("id INT").create();
    assertThat(table.alter("chunks", 3).overwrite(ids(99)).files()).hasSize(3);
    assertThat(plan(table.alter("chunks", "auto"))).doesNotContain("Reducer");
    session.execute("ALTER TABLE " + table.name() + " UNSET TBLPROPERTIES ('ferry.chunks')");
    assertThat(table.overwrite(ids(99)).files()).hasSize(2);
    assertSameRows(table.csvRows(), idRows(99));
  }

  private String plan(ExportTable table) {
    return printed("EXPLAIN INSERT INTO " + table.name() + " SELECT id FROM numbers");
  }
}
