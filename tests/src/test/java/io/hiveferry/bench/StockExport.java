package io.hiveferry.bench;

import io.hiveferry.sandbox.hive.EmbeddedHive;
import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.sandbox.hive.Sql;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.Scratch;
import io.hiveferry.testing.reader.Delivered;
import io.hiveferry.testing.server.OpenSsh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The way without Hive Ferry, at its best: the fastest built-in SerDe with GzipCodec, no
 * statistics, no sort, and then one {@code sftp} for each file, all at once.
 */
final class StockExport implements AutoCloseable {
  private final Scratch scratch = new Scratch();
  private final HiveSession session;
  private final OpenSsh server;
  private final ExportCase job;
  private final Path delivered;

  StockExport(EmbeddedHive hive, OpenSsh server, ExportCase job) throws IOException {
    this.server = server;
    this.job = job;
    delivered = Files.createTempDirectory(server.folder(), "stock");
    session = hive.openSession();
    String rowFormat =
        switch (job.format()) {
          case CSV -> "DELIMITED FIELDS TERMINATED BY '\\t' NULL DEFINED AS ''";
          case JSON -> "SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'";
        };
    session.execute(
        "SET hive.stats.autogather=false",
        "SET hive.stats.column.autogather=false",
        "SET hive.exec.compress.output=true",
        "SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec",
        "CREATE TEMPORARY EXTERNAL TABLE stock (%s) ROW FORMAT %s STORED AS TEXTFILE LOCATION %s"
            .formatted(job.source().targetColumns(), rowFormat, Sql.literal(written())));
    if (job.isShuffled()) {
      session.execute("SET mapreduce.job.reduces=" + job.chunks());
    }
  }

  void run() {
    String spread = job.isShuffled() ? " DISTRIBUTE BY " + job.source().key() : "";
    session.execute("INSERT OVERWRITE TABLE stock " + job.source().query() + spread);
    List<CompletableFuture<Void>> uploads =
        Delivered.visibleFiles(written()).stream().map(this::upload).toList();
    uploads.forEach(CompletableFuture::join);
  }

  Path folder() {
    return delivered;
  }

  @Override
  public void close() {
    try (scratch) {
      session.close();
    }
  }

  private Path written() {
    return scratch.resolve("written");
  }

  private CompletableFuture<Void> upload(Path file) {
    Path batch =
        scratch.write(
            file.getFileName() + ".batch", "put \"%s\" \"%s\"\n".formatted(file, delivered));
    ProcessBuilder sftp = new ProcessBuilder(server.sftpCommand(batch));
    return CompletableFuture.runAsync(
        () -> Commands.output(sftp), task -> new Thread(task).start());
  }
}
