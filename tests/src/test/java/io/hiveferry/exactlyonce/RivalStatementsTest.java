package io.hiveferry.exactlyonce;

import static io.hiveferry.exactlyonce.Export.inBackground;
import static io.hiveferry.testing.engine.Trap.Order.PASS;
import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.engine.Trap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One insert is held in the middle of its upload, while another session does something. */
class RivalStatementsTest extends LocalHiveSuite {
  private static final String FEW_ROWS = Source.ALL + " WHERE id <= 100";
  private static final String[] STREAMING = {"chunks=auto", "codec=none", "prefix=feed"};

  private HiveSession other;
  private Trap trap;

  @BeforeEach
  void openOtherSession() {
    other = newSession();
    trap = new Trap();
  }

  @AfterEach
  void closeOtherSession() {
    trap.close();
    other.close();
  }

  @Test
  void ofTwoInsertsIntoOneTableTheLaterToFinishFails() {
    Export export = Export.create(session, sftp, STREAMING);
    assertOvertakenInsertFails(export, export);
  }

  @Test
  void ofTwoTablesWithTheSameFileNamesTheLaterToFinishFails() {
    Export export = Export.create(session, sftp, STREAMING);
    assertOvertakenInsertFails(export, export.rival(sftp, STREAMING));
  }

  @Test
  void anInsertFailsEvenIfItsRivalUsedOtherChunkNumbers() {
    Export export = Export.create(session, sftp, STREAMING);
    assertOvertakenInsertFails(export, export.rival(sftp, "chunks=2", "codec=none", "prefix=feed"));
  }

  @Test
  void anOverwriteDoesNotReplaceADeliveryThatArrivedWhileItRan() {
    Export export = Export.create(session, sftp, STREAMING);
    CompletableFuture<Void> held = hold(() -> export.overwrite(Source.through(trap)));
    export.in(other).overwrite(FEW_ROWS);
    trap.otherwise(PASS);
    assertThatThrownBy(held::join).hasMessageContaining("FERRY-");
    export.assertHolds(Source.rows(1, 100), Source.TASKS);
  }

  @Test
  void twoInsertsWithNamesOfTheirOwnBothArrive() {
    Export export = Export.create(session, sftp, "chunks=auto", "codec=none", "prefix={run}");
    CompletableFuture<Void> held = hold(() -> export.insert(Source.through(trap)));
    export.in(other).insert(FEW_ROWS);
    assertSameRows(export.rows(), Source.rows(1, 100));
    trap.otherwise(PASS);
    held.join();
    List<List<String>> both = new ArrayList<>(Source.rows());
    both.addAll(Source.rows(1, 100));
    export.assertHolds(both, 2 * Source.TASKS);
  }

  @Test
  void anotherTableInTheFolderSweepsNothingOfARunningInsert() {
    Export export = Export.create(session, sftp, STREAMING);
    Export neighbour = export.rival(sftp, "prefix=neighbour").in(other);
    CompletableFuture<Void> held = hold(() -> export.insert(Source.through(trap)));
    neighbour.overwrite(Source.ALL + " WHERE id < 0");
    trap.otherwise(PASS);
    held.join();
    export.assertHolds(Source.rows(), Source.TASKS + 2);
  }

  @Test
  void anotherStatementInTheSameSessionDoesNotDisturbAnInsert() {
    Export export = Export.create(session, sftp, STREAMING);
    CompletableFuture<Void> held = hold(() -> export.insert(Source.through(trap)));
    session.execute(
        "DESCRIBE " + export.table(), "EXPLAIN INSERT INTO " + export.table() + " " + FEW_ROWS);
    trap.otherwise(PASS);
    held.join();
    export.assertHolds(Source.rows(), Source.TASKS);
  }

  private void assertOvertakenInsertFails(Export export, Export rival) {
    CompletableFuture<Void> held = hold(() -> export.insert(Source.through(trap)));
    await().atMost(Duration.ofMinutes(1)).until(() -> !export.names().isEmpty());
    rival.in(other).insert(FEW_ROWS);
    List<String> winners =
        export.published().stream().map(f -> f.getFileName().toString()).toList();
    trap.otherwise(PASS);
    assertThatThrownBy(held::join).hasMessageContaining("TARGET_EXISTS");
    assertSameRows(export.rows(), Source.rows(1, 100));
    assertThat(export.names()).isEqualTo(winners);
  }

  private CompletableFuture<Void> hold(Runnable statement) {
    CompletableFuture<Void> running = inBackground(statement);
    trap.awaitArrivals(1);
    return running;
  }
}
