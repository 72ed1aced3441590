package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.error.FerryException;
import io.hiveferry.testing.Commands;
import io.hiveferry.testing.FileAction;
import io.hiveferry.testing.server.FaultProxy;
import io.hiveferry.testing.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a server adds: a login, and connections that break. */
abstract class ServerOperationsContract extends OperationsContract {
  final TestServer server;

  ServerOperationsContract(TestServer server) {
    this.server = server;
  }

  @Override
  Path root() {
    return server.folder();
  }

  @Override
  String rootUrl() {
    return server.url();
  }

  @Override
  FileAction newAction(String stateFolder) {
    return new FileAction(stateFolder)
        .connecting(FileAction.connection(server.url(), server.login()));
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  @Test
  void noLinkToAFolderIsFollowed() throws IOException {
    checkThatNoLinkToAFolderIsFollowed();
  }

  @Test
  void aConnectionServesOnlyThePathsUnderItsOwn() {
    write(there, "in/a.csv", "1");
    action.connecting(FileAction.connection(url + "/in", server.login()));
    action.run("<copy from='%s/in' to='%s/out'/>", url, here);
    assertThat(filesIn(here.resolve("out"))).containsOnlyKeys("in/a.csv");
    assertThatThrownBy(() -> action.run("<mkdir path='%s/in/../inbox'/>", url))
        .hasMessageContainingAll("BAD_SETTING", "has no login");
  }

  @ParameterizedTest
  @CsvSource({"200,10000", "1,20000000"})
  void anUploadOutlivesACutConnection(int files, int size) throws IOException {
    Files.createDirectory(here.resolve("in"));
    for (int i = 0; i < files; i++) {
      byte[] bytes = new byte[size];
      new Random(i).nextBytes(bytes);
      Files.write(here.resolve("in/" + i), bytes);
    }
    try (FaultProxy proxy = FaultProxy.before(server)) {
      proxy.cutAfter((long) files * size / 2);
      action.connecting(FileAction.connection(server.url(proxy), server.login()));
      action.run("<copy from='%s/in' to='%s/%s'/>", here, server.url(proxy), there.getFileName());
      assertThat(proxy.faults()).isOne();
    }
    Commands.output("diff", "-r", here.resolve("in"), there.resolve("in"));
    assertThat(there.toFile().list()).containsExactly("in");
  }

  @Test
  void aMoveToAFullDiskKeepsItsSourcesAndShowsNothing() {
    write(here, "in/a.csv", "small");
    write(here, "in/b.csv", "x".repeat(3_000_000));
    server.limitFileSize(1_000_000);
    try {
      Map<String, String> login = server.login();
      login.put("ferry.retries", "0");
      action.connecting(FileAction.connection(server.url(), login));
      assertThatThrownBy(() -> action.run("<move from='%s/in/*' to='%s'/>", here, url))
          .isInstanceOf(FerryException.class);
    } finally {
      server.liftFileSizeLimit();
    }
    assertThat(filesIn(here.resolve("in"))).hasSize(2);
    assertThat(filesIn(there).keySet()).noneMatch(name -> name.endsWith(".csv"));
    action.retry();
    assertThat(filesIn(there)).containsOnlyKeys("a.csv", "b.csv");
    assertThat(here.resolve("in")).isEmptyDirectory();
  }
}
