package io.hiveferry.exactlyonce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.sandbox.hive.EmbeddedHive;
import io.hiveferry.sandbox.hive.Engine;
import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.engine.Engines;
import io.hiveferry.testing.engine.Jars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark would run the writer, call no commit hook, and report success. */
@Tag("slow")
@Tag("java8")
class SparkTest {
  @Test
  void anInsertFromSparkIsRefused(@TempDir Path home, @TempDir Path inbox) throws IOException {
    Export export;
    try (EmbeddedHive hive =
            EmbeddedHive.builder(home).engine(Engines.hive3_1()).addJar(Jars.FERRY).start();
        HiveSession session = hive.openSession()) {
      export = Export.create(session, new Target("file://" + inbox, Map.of(), inbox));
    }

    Commands.Result result = runInSpark(home, "INSERT INTO " + export.table() + " VALUES (1, 'a')");

    assertThat(result.status()).isNotZero();
    assertThat(result.errors().lines())
        .filteredOn(line -> line.startsWith("Exception in thread") || line.startsWith("Caused by"))
        .anyMatch(line -> line.contains("UNSUPPORTED_ENGINE"));
    assertThat(export.names()).isEmpty();
  }

  /** Spark finds the metastore in the working directory, as the home's settings say. */
  private static Commands.Result runInSpark(Path home, String sql) {
    Engine spark = Engines.spark3_5();
    String classPath =
        Stream.of(List.of(home.resolve("conf"), Jars.SPARK, Jars.FERRY), spark.classPath())
            .flatMap(entries -> entries.stream().map(Path::toString))
            .collect(joining(File.pathSeparator));
    return Commands.run(
        Commands.builder(
                spark.javaCommand(), "-cp", classPath, "io.hiveferry.testing.spark.SparkMain", sql)
            .directory(home.toFile()));
  }
}
