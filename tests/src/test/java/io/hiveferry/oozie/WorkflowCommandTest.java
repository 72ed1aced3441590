package io.hiveferry.oozie;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.hiveferry.testing.Checkout;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./ferry workflow} as a user does. */
@Tag("cluster")
class WorkflowCommandTest {
  @TempDir Path folder;

  @Test
  void theArchiveExampleRunsOnTheLocalDisk() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("landing")).resolve("a.csv"), "1\n");

    Result result =
        ferry("workflow", Checkout.resolve("workflows/archive"), "-D", "root=" + folder, "-Dday=7");

    assertThat(result.status()).as(result.toString()).isZero();
    assertThat(result.errors()).contains("archive: RUNNING");
    assertThat(result.output())
        .contains("archive  OK\n", "  files=1\n")
        .endsWith("Workflow SUCCEEDED\n");
    assertThat(Workflow.contents(folder))
        .containsOnly(entry("archive/7/a.csv", "1\n"), entry("archive/7/_DONE", ""));
  }

  @Test
  void theLoadTableExampleFillsTheKeptWarehouseAndAllListensOnLoopback() {
    Path example = Checkout.resolve("workflows/load-table");
    assertThat(ferry("sql", "--home", folder, "-f", example.resolve("table.sql")).status())
        .isZero();
    Set<String> before = listeners();
    Set<String> opened = new TreeSet<>();

    CompletableFuture<Result> running =
        CompletableFuture.supplyAsync(
            () -> ferry("workflow", example, "--home", folder, "-Dday=7"));
    Awaitility.await()
        .atMost(Workflow.PATIENCE)
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              opened.addAll(listeners());
              return running.isDone();
            });

    assertThat(running.join().status()).as(running.join().toString()).isZero();
    assertThat(folder.resolve("state")).isNotEmptyDirectory();
    opened.removeAll(before);
    assertThat(opened)
        .isNotEmpty()
        .allMatch(address -> address.matches("(127\\.0\\.0\\.1|\\[::ffff:127\\.0\\.0\\.1]):\\d+"));
    assertThat(listeners()).doesNotContainAnyElementsOf(opened);
    assertThat(ferry("sql", "--home", folder, "-e", "SELECT * FROM sites").output().lines())
        .containsExactlyInAnyOrder("0\tunknown\t7", "1\tLeeds\t7", "2\tLyon\t7");
  }

  @Test
  void aWorkflowThatFailsShowsTheErrorAndExitsWithOne() throws IOException {
    Path application = Files.createDirectory(folder.resolve("My Workflow"));
    Files.copy(
        Checkout.resolve("workflows/no-admin/workflow.xml"), application.resolve("workflow.xml"));
    Files.writeString(
        application.resolve("job.properties"),
        "\uFEFFto=" + folder + "/in\r\nfrom=/unused\r\nnameNode=hdfs://elsewhere\r\n");

    Result result = ferry("workflow", application, "-Dfrom=" + folder + "/missing/*");

    assertThat(result.status()).isOne();
    assertThat(result.output())
        .containsPattern("copy +ERROR +JA018 FERRY-.*/missing/")
        .endsWith("Workflow KILLED\n");
  }

  @Test
  void aWorkflowThatOozieRefusesIsWrongUsage() {
    Result result = ferry("workflow", Checkout.resolve("workflows/archive"), "-Droot=" + folder);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.errors()).contains("Oozie refused", "E0738", "day");
  }

  @Test
  void aFolderWithNoWorkflowIsWrongUsage() {
    Result result = ferry("workflow", folder);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.errors()).contains("there is no " + folder.resolve("workflow.xml"));
  }

  private static Result ferry(Object... arguments) {
    Stream<Object> command =
        Stream.concat(Stream.of(Checkout.resolve("ferry")), Stream.of(arguments));
    return Commands.run(Commands.builder(command.toArray()));
  }

  private static Set<String> listeners() {
    Set<String> addresses = new TreeSet<>();
    Commands.output("ss", "-Hltn").lines().forEach(line -> addresses.add(line.split(" +", -1)[3]));
    return addresses;
  }
}
