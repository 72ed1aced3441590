package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.Checkout;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.Commands.Result;
import io.hiveferry.testing.FileAction;
import io.hiveferry.testing.server.FaultProxy;
import io.hiveferry.testing.server.OpenSsh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./ferry run}, as a user types it. */
class RunCommandTest {
  @TempDir Path folder;

  /** A build would add a line to the first command's errors. */
  @BeforeAll
  static void build() {
    Commands.output(Checkout.resolve("ferry"), "run", "--version");
  }

  static ProcessBuilder ferryRun(Path folder, String body, Object... options) {
    write(folder, "action.xml", FileAction.xml(body));
    Object[] start = {Checkout.resolve("ferry"), "run", "action.xml", "--state-dir=state"};
    return Commands.builder(Stream.concat(Stream.of(start), Stream.of(options)).toArray())
        .directory(folder.toFile());
  }

  @Test
  void variablesStayTextAndNoEngineIsLoaded() throws IOException {
    write(folder, "in/a.csv", "123");
    ProcessBuilder command =
        ferryRun(folder, "<copy from='in/*' to='out/${day}'/>", "-D", "day=<'&\">");
    command.environment().put("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=classes.log");
    assertThat(Commands.output(command).lines())
        .startsWith("files=1", "bytes=3")
        .contains("copy-1.files=1");
    assertThat(filesIn(folder.resolve("out"))).containsOnlyKeys("<'&\">/a.csv");
    assertThat(filesIn(folder.resolve("state"))).isEmpty();
    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .anyMatch(line -> line.contains("io.hiveferry.files"))
        .noneMatch(line -> line.matches(".* org\\.apache\\.(hadoop\\.hive|hive|oozie)\\..*"));
  }

  @Test
  void theExitStatusTellsWrongXmlFromAFailure() {
    Result unset = Commands.run(ferryRun(folder, "<mkdir path='${day}'/>", "-Ddya=1"));
    assertThat(unset.status()).isEqualTo(2);
    assertThat(unset.errors()).hasLineCount(1).contains("${day} has no value", "did you mean dya");
    Result empty = Commands.run(ferryRun(folder, "<copy from='*.csv' to='out'/>", "--dry-run"));
    assertThat(empty.status()).isOne();
    assertThat(empty.errors()).hasLineCount(1).startsWith("FERRY-220");
  }

  @Test
  void aTerminalGetsAProgressBar() {
    write(folder, "a.csv", "1");
    ProcessBuilder command = ferryRun(folder, "<copy from='a.csv' to='out'/>");
    command.command(
        "script", "-qec", "'" + String.join("' '", command.command()) + "'", "/dev/null");
    assertThat(Commands.output(command)).contains("####] 100%  1 of 1 files");
  }

  @Test
  void aKilledMoveIsFinishedByTheSameCommand() throws Exception {
    IntStream.range(0, 50).forEach(i -> write(folder, "in/" + i, ("" + i).repeat(20_000)));
    Map<String, String> files = filesIn(folder.resolve("in"));
    try (OpenSsh server = OpenSsh.start();
        FaultProxy proxy = FaultProxy.before(server)) {
      ProcessBuilder command =
          ferryRun(
              folder,
              FileAction.connection(server.url(proxy), server.login())
                  + "<move from='in/*' to='%s/out'/>".formatted(server.url(proxy)));
      CompletableFuture<Process> first = new CompletableFuture<>();
      proxy.runAfter(900_000, () -> Commands.kill(first.join()));
      first.complete(command.start());
      assertThat(first.get().waitFor()).isNotZero();
      assertThat(server.folder().resolve("out").toFile().list())
          .isNotEmpty()
          .allMatch(name -> name.startsWith(".ferry-"));

      assertThat(Commands.output(command)).startsWith("files=50");
      assertThat(filesIn(server.folder().resolve("out"))).isEqualTo(files);
      assertThat(folder.resolve("in")).isEmptyDirectory();
    }
  }

  @Test
  @Tag("slow")
  void aHundredThousandFilesCopyInASmallHeap() {
    IntStream.range(0, 100_000)
        .forEach(i -> write(folder, "in/day-" + i % 7 + "/part-" + i + ".csv", "row " + i));
    try (OpenSsh server = OpenSsh.start()) {
      ProcessBuilder command =
          ferryRun(
              folder,
              FileAction.connection(server.url(), server.login())
                  + "<copy from='in' to='%s'/>".formatted(server.url()));
      command.environment().put("JDK_JAVA_OPTIONS", "-Xmx512m");
      assertThat(Commands.output(command)).startsWith("files=100000");
      Commands.output("diff", "-r", folder.resolve("in"), server.folder().resolve("in"));
      assertThat(server.folder().toFile().list()).containsExactly("in");
    }
  }
}
