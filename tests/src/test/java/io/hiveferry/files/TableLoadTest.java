package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.sandbox.Loopback;
import io.hiveferry.sandbox.hive.EmbeddedHive;
import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.FileAction;
import io.hiveferry.testing.Scratch;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** copy-from and store-from, through a real HiveServer2. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TableLoadTest {
  private static final String CSV = " ROW FORMAT DELIMITED FIELDS TERMINATED BY ','";

  private final Scratch scratch = new Scratch();
  private EmbeddedHive hive;
  private HiveSession session;
  private URLClassLoader driver;
  private FileAction action;
  private String url;

  public static final class Regions implements Callable<InputStream> {
    @Override
    public InputStream call() {
      return new ByteArrayInputStream("7,made\n".getBytes(UTF_8));
    }
  }

  public static final class Broken implements Supplier<InputStream> {
    @Override
    public InputStream get() {
      throw new IllegalStateException("no data today");
    }
  }

  @BeforeAll
  void startHive() throws IOException {
    int port = Loopback.freePort();
    hive =
        EmbeddedHive.builder(scratch.folder("hive"))
            .forSmallQueries()
            .site("hive.server2.thrift.port", Integer.toString(port))
            .start();
    hive.startServer();
    Loopback.awaitListener(port);
    url = "jdbc:hive2://localhost:" + port + "/";
    session = hive.connect(url, System.getProperty("user.name"));
    driver =
        new URLClassLoader(
            FileUtils.toURLs(
                Engine.standard().classPath().stream().map(Path::toFile).toArray(File[]::new)));
    action = new FileAction(scratch.resolve("state").toString()).loading(driver);
    action.configuration().set("ferry.default.hive-url", url);
    session.execute(
        "CREATE EXTERNAL TABLE plain (id INT, transactional STRING COMMENT 'true')" + CSV,
        "CREATE EXTERNAL TABLE parted (id INT, name STRING) PARTITIONED BY (day STRING, hour INT)"
            + CSV,
        "CREATE VIEW seen AS SELECT * FROM plain");
  }

  @AfterAll
  void stopHive() throws IOException {
    session.close();
    driver.close();
    hive.kill();
    hive.close();
    scratch.close();
  }

  @Test
  void theCommandRegistersANewPartitionSoThatSelectSeesItsRows(@TempDir Path folder) {
    write(folder, "lib/lookups/sites.txt", "1,north\n");
    Commands.output(
        RunCommandTest.ferryRun(
            folder,
            "<copy-from from='classpath://lookups/sites.txt' table='Default.PARTED' partition='HOUR=3, day=d1' hive-url='${hive}'/>",
            "--class-path=lib",
            "-Dhive=" + url));
    assertThat(session.query("SELECT * FROM parted WHERE day = 'd1'"))
        .containsExactly(List.of("1", "north", "d1", "3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b/c:d=e", "it's, 100%", "x') LOCATION '/tmp", "Köln; --"})
  void aPartitionsValueStaysText(String value) {
    String xml = "<store-from table='parted' partition='hour=01,day=\"%s\"'>2,odd</store-from>";
    action.run(xml, value.replace("'", "&apos;"));
    assertThat(action.run(xml, value.replace("'", "&apos;"))).containsEntry("skipped", "1");
    assertThat(session.query("SELECT day, hour, name FROM parted"))
        .containsOnlyOnce(List.of(value, "1", "odd"));
  }

  @Test
  void anExistingPartitionGetsTheFilesWhereverItLies(@TempDir Path elsewhere) {
    session.execute(
        "ALTER TABLE parted ADD PARTITION (day='moved', hour=0) LOCATION 'file://"
            + elsewhere
            + "'");
    action.run(
        "<store-from table='parted' partition='day=moved,hour=0' class='%s'/>",
        Regions.class.getName());
    assertThat(filesIn(elsewhere)).isEqualTo(Map.of("stream.out", "7,made\n"));
  }

  @Test
  void countIsNotAnsweredFromStaleStatistics() {
    session.execute(
        "CREATE TABLE counted (id INT, name STRING)" + CSV,
        "ALTER TABLE counted SET TBLPROPERTIES ('EXTERNAL'='FALSE')",
        "INSERT INTO counted VALUES (0, 'first')",
        "SET hive.compute.query.using.stats=true");
    assertThat(session.query("DESCRIBE FORMATTED counted").toString()).contains("BASIC_STATS");
    action.run(
        "<store-from table='counted' name='r.csv'>\n    1,north\n    2,south\n  </store-from>");
    assertThat(session.query("DESCRIBE FORMATTED counted").toString())
        .doesNotContain("BASIC_STATS");
    assertThat(session.query("SELECT count(*) FROM counted")).containsExactly(List.of("3"));
  }

  @Test
  void aFailingClassLeavesNoFileAndNoPartition() {
    assertThatThrownBy(
            () ->
                action.run(
                    "<store-from table='parted' partition='day=none,hour=0' class='%s'/>",
                    Broken.class.getName()))
        .hasMessageContainingAll("SOURCE_UNREADABLE", "no data today");
    assertThat(session.query("SHOW PARTITIONS parted").toString()).doesNotContain("none");
    assertThat(
            Commands.output("find", scratch.resolve("hive"), "-type", "f", "-path", "*day=none*"))
        .isEmpty();
  }

  @Test
  void aColumnsNameDoesNotMakeATableTransactional() {
    action.run("<store-from table='plain'>1,north</store-from>");
    assertThat(session.query("SELECT * FROM plain")).containsExactly(List.of("1", "north"));
  }

  @Test
  void aTransactionalTableIsRefused() {
    try (HiveSession acid = hive.connect(url, System.getProperty("user.name"))) {
      acid.execute(
          // The embedded metastore has no transaction manager; this lets the table be made anyway.
          "SET hive.in.repl.test=true",
          "CREATE TABLE acid (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
    }
    assertThatThrownBy(() -> action.run("<store-from table='acid'>1</store-from>"))
        .hasMessageContainingAll("UNSUITABLE_TABLE", "acid is transactional");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "table=\"seen\"|is a view",
        "table=\"absent\"|HIVE_REFUSED",
        "table=\"parted\" partition=\"day=1\"|is partitioned by day, hour",
        "table=\"parted\" partition=\"day=1,hour=noon\"|noon",
        "table=\"plain\" partition=\"day=1\"|has no partitions"
      })
  void aTableThatCannotTakeTheFilesIsRefused(String attributes, String reason) {
    assertThatThrownBy(() -> action.run("<store-from %s>1</store-from>", attributes))
        .hasMessageContaining(reason);
  }
}
