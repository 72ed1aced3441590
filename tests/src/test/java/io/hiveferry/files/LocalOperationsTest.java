package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.action.Actions;
import io.hiveferry.testing.FileAction;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;

class LocalOperationsTest extends DiskOperationsContract {
  LocalOperationsTest() {
    super("file://");
  }

  @Test
  void noLinkToAFolderIsFollowed() throws IOException {
    checkThatNoLinkToAFolderIsFollowed();
  }

  @Test
  void aTargetThatLinksToItsSourceIsNotTheSameContent() throws IOException {
    Path source = write(here, "a.csv", "1");
    Files.createSymbolicLink(there.resolve("a.csv"), source);
    assertThatThrownBy(() -> action.run("<move from='%s' to='%s'/>", source, url))
        .hasMessageContaining("TARGET_EXISTS");
    assertThat(source).hasContent("1");
  }

  @Test
  void hadoopsChecksumFilesAreNeitherCopiedNorLeftStale() {
    List.of("in/a.csv", "in/.a.csv.crc", "out/a.csv", "out/.a.csv.crc")
        .forEach(name -> write(there, name, name));
    action.run("<copy from='%1$s/in/*' to='%1$s/out' on-existing='replace'/>", url);
    assertThat(filesIn(there.resolve("out"))).isEqualTo(Map.of("a.csv", "in/a.csv"));
  }

  @Test
  void withoutRecursionFoldersAreLeftOutWithANote() {
    List.of("a.csv", "sub/b.csv").forEach(name -> write(there, name, "1"));
    action.run("<copy from='%s/*' to='%s/out' recursive='false'/>", url, here);
    assertThat(filesIn(here.resolve("out"))).containsOnlyKeys("a.csv");
    assertThat(action.notes()).anyMatch(note -> note.contains("left out 1 folders"));
  }

  @Test
  void aSharedDoneFileStaysWhileAFileStillNeedsIt() {
    List.of("a.csv", "a.json", "a.ok").forEach(name -> write(there, name, "1"));
    action.run("<move from='%s/*.csv' to='%s/out' done-file='{stem}.ok'/>", url, here);
    assertThat(filesIn(there)).containsOnlyKeys("a.json", "a.ok");
    action.run("<move from='%s/*.json' to='%s/out' done-file='{stem}.ok'/>", url, here);
    assertThat(there).isEmptyDirectory();
  }

  @Test
  void anArchiveThatTheSourceMatchesIsRefused() {
    write(there, "taken/a.csv", "1");
    assertThatThrownBy(
            () ->
                action.run(
                    "<move from='%1$s/*' to='%2$s/out' stable-for='1s' archive-to='%1$s/taken'/>",
                    url, here))
        .hasMessageContainingAll("PATHS_CLASH", "inside its source");
  }

  @Test
  void aResourceIsCopiedFromAJarAndAMissingOneIsNoTransientFailure() throws IOException {
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(here.resolve("my.jar")))) {
      jar.putNextEntry(new JarEntry("lookups/"));
      jar.putNextEntry(new JarEntry("lookups/sites.txt"));
      jar.write("north".getBytes(UTF_8));
    }
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {here.resolve("my.jar").toUri().toURL()})) {
      action.loading(loader).run("<copy from='classpath://lookups/sites.txt' to='%s'/>", url);
      assertThat(filesIn(there)).isEqualTo(Map.of("sites.txt", "north"));
      assertThat(action.run("<copy from='classpath:///lookups/sites.txt' to='%s'/>", url))
          .containsEntry("skipped", "1");
      for (String missing : List.of("lookups/none.txt", "lookups")) {
        assertThatThrownBy(() -> action.run("<copy from='classpath://%s' to='%s'/>", missing, url))
            .hasMessageContainingAll("NO_MATCH", missing);
      }
    }
  }

  @Test
  void aDryRunChangesNothingAndSaysWhatItWould() {
    write(there, "a.csv", "1");
    String xml =
        FileAction.xml(
            """
            <move from='%1$s/*.csv' to='%1$s/out'/><copy from='%1$s/out/*' to='%1$s/next'/>
            <touch path='%1$s/_DONE'/><delete path='%1$s/a.csv'/>"""
                .formatted(url));
    assertThat(Actions.run(xml, action.context().dryRun(true).build())).containsEntry("files", "1");
    assertThat(there.toFile().list()).containsExactly("a.csv");
    assertThat(here).isEmptyDirectory();
    assertThat(action.notes()).hasSize(4).allMatch(note -> note.contains(": would "));
  }
}
