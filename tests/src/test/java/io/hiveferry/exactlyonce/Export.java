package io.hiveferry.exactlyonce;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.reader.Delivered;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** An export table, and what the receiver sees of it in a folder of its own. */
record Export(HiveSession session, String table, Path folder) {
  private static final AtomicInteger TABLES = new AtomicInteger();

  /** A table with the columns of {@link Source}. A setting looks like {@code chunks=3}. */
  static Export create(HiveSession session, Target target, String... settings) {
    return withColumns(Source.COLUMNS, session, target, settings);
  }

  static Export withColumns(
      String columns, HiveSession session, Target target, String... settings) {
    String table = "export_" + TABLES.incrementAndGet();
    return define(table, table, columns, session, target, settings);
  }

  /** Another table that delivers to this one's folder. */
  Export rival(Target target, String... settings) {
    String subfolder = folder.getFileName().toString();
    String other = "export_" + TABLES.incrementAndGet();
    return define(other, subfolder, Source.COLUMNS, session, target, settings);
  }

  /** The same table, as another session sees it. */
  Export in(HiveSession other) {
    return new Export(other, table, folder);
  }

  void alter(String... settings) {
    session.execute("ALTER TABLE " + table + " SET " + clause(Map.of(), settings));
  }

  void insert(String query) {
    session.execute("INSERT INTO " + table + " " + query);
  }

  void overwrite(String query) {
    session.execute("INSERT OVERWRITE TABLE " + table + " " + query);
  }

  /** Runs statements on a thread of their own, for the test to act meanwhile. */
  static CompletableFuture<Void> inBackground(Runnable statements) {
    return CompletableFuture.runAsync(statements, work -> new Thread(work).start());
  }

  /** Every name in the folder, hidden ones too. */
  List<String> names() {
    return Delivered.names(folder);
  }

  List<Path> published() {
    return Delivered.visibleFiles(folder);
  }

  List<List<String>> rows() {
    return Delivered.csvRows(folder);
  }

  /** The folder holds these rows, in this many files, and nothing else. */
  void assertHolds(List<List<String>> rows, int files) {
    assertSameRows(rows(), rows);
    assertThat(names()).noneMatch(name -> name.startsWith(".")).hasSize(files);
  }

  void assertNothingPublished() {
    assertThat(published()).isEmpty();
  }

  private static Export define(
      String table,
      String subfolder,
      String columns,
      HiveSession session,
      Target target,
      String... settings) {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("ferry.url", target.url() + "/" + subfolder);
    properties.putAll(target.login());
    session.execute(
        "CREATE EXTERNAL TABLE %s (%s) %s %s"
            .formatted(table, columns, ExportTable.STORED_BY, clause(properties, settings)));
    return new Export(session, table, target.folder().resolve(subfolder));
  }

  private static String clause(Map<String, String> base, String... settings) {
    Map<String, String> properties = new LinkedHashMap<>(base);
    for (String setting : settings) {
      String[] keyAndValue = setting.split("=", 2);
      properties.put("ferry." + keyAndValue[0], keyAndValue[1]);
    }
    return ExportTable.tblproperties(properties);
  }
}
