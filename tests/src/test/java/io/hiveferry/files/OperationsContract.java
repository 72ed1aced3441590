package io.hiveferry.files;

import static io.hiveferry.testing.FileAction.filesIn;
import static io.hiveferry.testing.FileAction.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.testing.Commands;
import io.hiveferry.testing.FileAction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each operation on one kind of store. Results are read from the store's own disk. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OperationsContract {
  private static final Map<String, String> TREE =
      Map.of("a.csv", "1", "sub/b.csv", "22", "sub/.hidden/c", "333", "sub/zero", "");

  /** A folder of the store, on disk and as a URL. */
  Path there;

  String url;

  /** A folder of the local disk. */
  Path here;

  FileAction action;

  abstract Path root();

  abstract String rootUrl();

  abstract FileAction newAction(String stateFolder);

  @BeforeEach
  void makeFolders(@TempDir Path local) throws IOException {
    String name = UUID.randomUUID().toString();
    there = Files.createDirectory(root().resolve(name));
    url = rootUrl() + "/" + name;
    here = local;
    action = newAction(local.resolve("state").toString());
  }

  @Test
  void aTreeGoesThereAndBackWithItsHiddenAndEmptyFolders() throws IOException {
    TREE.forEach((name, text) -> write(here, "in/" + name, text));
    Files.createDirectory(here.resolve("in/empty"));
    Map<String, String> output =
        action.run(
            "<copy from='%1$s/in/*' to='%2$s/new/out' id='up'/><copy from='%2$s/new/out' to='%1$s'/>",
            here, url);
    assertThat(filesIn(there.resolve("new/out"))).isEqualTo(TREE);
    assertThat(filesIn(here.resolve("out"))).isEqualTo(TREE);
    assertThat(here.resolve("out/empty")).isEmptyDirectory();
    assertThat(output).containsAllEntriesOf(Map.of("files", "8", "bytes", "12", "up.files", "4"));
  }

  @Test
  void filesOfEverySizeArriveExactly() throws IOException {
    Files.createDirectory(here.resolve("in"));
    for (int size : new int[] {1, 32_768, 131_073, 261_120, 522_241, 9_000_001}) {
      byte[] bytes = new byte[size];
      new Random(size).nextBytes(bytes);
      Files.write(here.resolve("in/" + size), bytes);
    }
    action.run(
        "<copy from='%1$s/in' to='%2$s'/><copy from='%2$s/in' to='%2$s/again'/>"
            + "<move from='%2$s/again/in' to='%1$s/back'/>",
        here, url);
    Commands.output("diff", "-r", here.resolve("in"), there.resolve("in"));
    Commands.output("diff", "-r", here.resolve("in"), here.resolve("back/in"));
    assertThat(there.resolve("again")).isEmptyDirectory();
  }

  @Test
  void aMoveWithinTheStoreMakesItsTargetAndRenames() throws IOException {
    Object inode = Files.getAttribute(write(there, "in/only.csv", "1"), "unix:ino");
    action.run("<move from='%1$s/in/*' to='%1$s/missing/out'/>", url);
    assertThat(filesIn(there)).isEqualTo(Map.of("missing/out/only.csv", "1"));
    assertThat(Files.getAttribute(there.resolve("missing/out/only.csv"), "unix:ino"))
        .isEqualTo(inode);
  }

  @Test
  void aMatchedNameIsNeverAPatternOrAUrl() {
    Map<String, String> odd = new HashMap<>();
    for (String name :
        List.of("a b", "[x]", "x", "{p,q}", "*", "50%25", "c:d", "-l", "é#?", "a\\b")) {
      write(there, "in [1] {2}/" + name, name);
      odd.put(name, name);
    }
    action.run("<move from='%s/in \\[1] \\{2}/*' to='%s/o [1] {2}'/>", url, here);
    assertThat(filesIn(here.resolve("o [1] {2}"))).isEqualTo(odd);
    assertThat(filesIn(there)).isEmpty();
    action.run("<copy from='%s/o*/*' to='%s/o [1] {2}'/>", here, url);
    assertThat(filesIn(there.resolve("o [1] {2}"))).isEqualTo(odd);
  }

  @Test
  void globsReachAcrossFolders() {
    List.of("y/01/a.csv", "y/02/b.csv", "y/03/c.csv", "z/01/d.csv", "y/01/e.txt", "plain")
        .forEach(name -> write(there, name, "1"));
    action.run(
        "<copy from='%1$s/{y/0[12],z/01}/?.csv' to='%2$s/out'/><copy from='%1$s/*/03/c.csv' to='%2$s/out'/>",
        url, here);
    assertThat(filesIn(here.resolve("out"))).containsOnlyKeys("a.csv", "b.csv", "c.csv", "d.csv");
  }

  @Test
  void aGlobThatMatchesNothingFailsUnlessThatIsAllowed() {
    assertThatThrownBy(() -> action.run("<move from='%1$s/no/*.csv' to='%1$s/out'/>", url))
        .hasMessageContainingAll("NO_MATCH", "/no/*.csv", "allow-empty");
    assertThat(action.run("<move from='%1$s/*.csv' to='%1$s/out' allow-empty='TRUE'/>", url))
        .containsEntry("files", "0");
    assertThat(there).isEmptyDirectory();
  }

  @Test
  void twoSourcesWithOneNameFailBeforeAnythingMoves() {
    List.of("in/a/first", "in/a/part-0", "in/b/part-0").forEach(name -> write(there, name, name));
    assertThatThrownBy(() -> action.run("<move from='%1$s/in/*/*' to='%1$s/out'/>", url))
        .hasMessageContainingAll("PATHS_CLASH", "a/part-0", "b/part-0");
    assertThat(filesIn(there)).containsOnlyKeys("in/a/first", "in/a/part-0", "in/b/part-0");
  }

  @ParameterizedTest
  @CsvSource({"copy,in/a.csv,in", "move,in/a.csv,in", "move,in,in/below", "copy,in,in"})
  void aTargetThatIsOrLiesInItsSourceIsRefused(String operation, String from, String to) {
    write(there, "in/a.csv", "1");
    assertThatThrownBy(
            () ->
                action.run(
                    "<%s from='%s/%s' to='%2$s/%s' on-existing='replace'/>",
                    operation, url, from, to))
        .hasMessageContaining("PATHS_CLASH");
    assertThat(filesIn(there)).isEqualTo(Map.of("in/a.csv", "1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fail", "replace"})
  void aMoveOntoItselfUnderAnotherNameIsRefused(String policy) throws IOException {
    write(there, "a.csv", "1");
    Files.createSymbolicLink(here.resolve("alias"), there);
    assertThatThrownBy(
            () ->
                action.run(
                    "<move from='%s/a.csv' to='%s/alias' on-existing='%s'/>", url, here, policy))
        .hasMessageContainingAll("PATHS_CLASH", "the same file");
    assertThat(filesIn(there)).isEqualTo(Map.of("a.csv", "1"));
  }

  @Test
  void anExistingTargetWithOtherContentStopsTheWholeOperation() {
    write(here, "in/a.csv", "new");
    write(here, "in/sub/b.csv", "new");
    write(there, "sub/b.csv", "old");
    assertThatThrownBy(() -> action.run("<move from='%s/in/*' to='%s'/>", here, url))
        .hasMessageContainingAll("TARGET_EXISTS", "sub/b.csv", "on-existing");
    assertThat(filesIn(there)).isEqualTo(Map.of("sub/b.csv", "old"));
    assertThat(filesIn(here.resolve("in"))).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"skip,old,true", "replace,new,true", "skip,old,false", "replace,new,false"})
  void onExistingDecidesForOtherContent(String policy, String result, boolean withinStore) {
    Path source = (withinStore ? there : here).resolve("in");
    Map.of("other", "new", "same", "=", "fresh", "+")
        .forEach((name, text) -> write(source, name, text));
    write(there, "out/other", "old");
    write(there, "out/same", "=");
    action.run(
        "<move from='%s/in/*' to='%s/out' on-existing='%s'/>",
        withinStore ? url : here, url, policy);
    assertThat(filesIn(there.resolve("out")))
        .isEqualTo(Map.of("other", result, "same", "=", "fresh", "+"));
    assertThat(filesIn(source))
        .isEqualTo(policy.equals("skip") ? Map.of("other", "new") : Map.of());
  }

  @Test
  void conditionsTakeGlobsAndNest() {
    write(there, "in/a.csv", "1");
    Map<String, String> output =
        action.run(
            """
            <if-exists path='%1$s/in/*.csv' id='any'>
              <if-not-exists path='%1$s/out/_DONE'><touch path='%1$s/out/_DONE'/></if-not-exists>
              <if-not-exists path='%1$s/*/a.{csv,tsv}'><mkdir path='%1$s/wrong'/></if-not-exists>
              <mkdir path='%1$s/made/deep'/>
            </if-exists>
            <if-exists path='%1$s/no/*/x'><mkdir path='%1$s/wrong'/></if-exists>
            <touch path='%1$s/in/a.csv'/>""",
            url);
    assertThat(filesIn(there)).isEqualTo(Map.of("in/a.csv", "1", "out/_DONE", ""));
    assertThat(there.resolve("made/deep")).isDirectory();
    assertThat(there.resolve("wrong")).doesNotExist();
    assertThat(output)
        .containsAllEntriesOf(
            Map.of("any", "true", "if-not-exists-2", "false", "if-exists-2", "false"));
  }

  @Test
  void deleteTakesTreesButKeepsAFullFolderIfNotRecursive() {
    TREE.forEach((name, text) -> write(there, name, text));
    assertThatThrownBy(() -> action.run("<delete path='%s/*' recursive='false'/>", url))
        .hasMessageContainingAll("sub", "not empty");
    assertThat(filesIn(there)).isEqualTo(TREE);
    assertThat(action.run("<delete path='%1$s/s*'/><delete path='%1$s/absent'/>", url))
        .containsEntry("deleted", "1");
    assertThat(there.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void aDoneFileRuleTakesOnlyFinishedFilesAndOnlyOnce() {
    List.of("a.csv", "a.csv.done", "b.csv", "c.csv.filepart")
        .forEach(name -> write(there, "drop/" + name, name));
    String fetch =
        "<move from='%1$s/drop/*' to='%2$s/out' done-file='{name}.done' archive-to='%1$s/old'/>";
    assertThat(action.run(fetch, url, here))
        .containsEntry("files", "1")
        .containsEntry("waiting", "2");
    assertThat(action.run(fetch, url, here)).containsEntry("files", "0");
    assertThat(filesIn(here.resolve("out"))).isEqualTo(Map.of("a.csv", "a.csv"));
    assertThat(filesIn(there)).containsOnlyKeys("old/a.csv", "drop/b.csv", "drop/c.csv.filepart");
  }

  @Test
  void aStableSizeRuleLeavesAGrowingFile() throws Exception {
    List.of("a.csv", "a.csv.done", "c.csv.filepart").forEach(name -> write(there, name, name));
    Path growing = write(there, "b.csv", "");
    Process writer =
        Commands.builder("sh", "-c", "while :; do echo >>\"$0\"; sleep 0.05; done", growing)
            .start();
    try {
      action.run("<move from='%s/*' to='%s/out' stable-for='1s'/>", url, here);
    } finally {
      Commands.kill(writer);
    }
    assertThat(filesIn(here.resolve("out"))).containsOnlyKeys("a.csv");
    assertThat(filesIn(there)).containsOnlyKeys("a.csv.done", "b.csv", "c.csv.filepart");
  }

  /** For the stores that can tell a link. */
  void checkThatNoLinkToAFolderIsFollowed() throws IOException {
    Path kept = write(there, "kept/a.csv", "1");
    Files.createDirectories(there.resolve("in"));
    Files.createSymbolicLink(there.resolve("in/file"), kept);
    action.run("<move from='%1$s/in/*' to='%1$s/out'/>", url);
    assertThat(there.resolve("out/file")).hasContent("1");
    Files.createSymbolicLink(there.resolve("in/folder"), kept.getParent());
    Files.createSymbolicLink(there.resolve("named"), kept.getParent());
    assertThatThrownBy(() -> action.run("<move from='%s/in' to='%s/out'/>", url, here))
        .hasMessageContainingAll("in/folder", "link to a folder");
    action.run("<delete path='%1$s/in'/><delete path='%1$s/named'/>", url);
    assertThat(there.toFile().list()).containsOnly("kept", "out");
    assertThat(kept).hasContent("1");
  }
}
