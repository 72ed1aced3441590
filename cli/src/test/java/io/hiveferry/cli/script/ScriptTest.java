package io.hiveferry.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';'",
        "SELECT \";\"",
        "SELECT 1 AS `a;``b\\`",
        "SELECT 'it\\'s; fine'",
        "SELECT '\\\\'",
        "SELECT '--', '/*', \"'\"",
        "SELECT 'two;\nlines'",
        "SELECT /*+ MAPJOIN(a) */ 1",
        "dfs -ls /data/*",
        "SET hivevar:files=/data/*/x"
      })
  void aStatementComesThroughUnchanged(String statement) {
    assertThat(sql(statement + ";" + statement)).containsExactly(statement, statement);
  }

  @Test
  void commentsHideQuotesAndSemicolons() {
    assertThat(sql("-- it's;\n/* \"; */ SET a=b; SELECT/*;*/1 -- `;\n; -- end"))
        .containsExactly("SET a=b", "SELECT     1");
  }

  @Test
  void emptyStatementsAreDropped() {
    assertThat(sql(" ;;\n/**/; --")).isEmpty();
  }

  @Test
  void aStatementKnowsItsFirstLine() {
    assertThat(Script.parse("a.sql", "-- one\nSELECT '\n';\n/*\n*/ SELECT 2"))
        .extracting(Statement::place)
        .containsExactly("a.sql:2", "a.sql:5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'", "\"", "`", "/*"})
  void whatIsNeverClosedIsRefusedWithItsLine(String opening) {
    assertThatThrownBy(() -> sql("SELECT 1;\nSELECT " + opening + ";\nSELECT 3;\\"))
        .hasMessageStartingWith("test:2: the " + opening + " that opens here is never closed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void aByteOrderMarkAndLineEndsMakeNoDifference(String lineEnd) throws IOException {
    String clean = "-- note\nSET a=b;\nSELECT 'Zoë\n';\n";
    List<Statement> expected = read(clean.getBytes(UTF_8));
    assertThat(read(("\uFEFF" + clean.replace("\n", lineEnd)).getBytes(UTF_8)))
        .hasSize(2)
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void anotherEncodingIsRefused(String charset) {
    assertThatThrownBy(() -> read("SELECT 'Zoë'".getBytes(charset)))
        .hasMessageContainingAll("script.sql", "Save the file as UTF-8");
  }

  @Test
  void anEndlessFileIsRefused() {
    assertThatThrownBy(() -> Script.read(Path.of("/dev/zero"))).hasMessageContaining("16 MiB");
  }

  @Test
  void anyLiteralsBetweenAnyCommentsSplitBack() {
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      List<String> statements = new ArrayList<>();
      StringBuilder script = new StringBuilder();
      for (int i = random.nextInt(5); i > 0; i--) {
        String literal = noise(random).replace("\\", "\\\\").replace("'", "\\'");
        String statement = "SELECT '%s' `%s`".formatted(literal, noise(random).replace("`", "``"));
        statements.add(statement);
        script.append("/* ").append(noise(random).replace("*", "* ")).append(" */");
        script.append(statement).append("--").append(noise(random).replace("\n", "")).append("\n;");
      }
      assertThat(sql(script.toString())).as("seed %d", seed).isEqualTo(statements);
    }
  }

  private static String noise(Random random) {
    String alphabet = "'\"`\\;-/*\n a";
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(9), 0, alphabet.length())
        .forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  private List<Statement> read(byte[] bytes) throws IOException {
    return Script.read(Files.write(folder.resolve("script.sql"), bytes));
  }

  private static List<String> sql(String text) {
    return Script.parse("test", text).stream().map(Statement::sql).toList();
  }
}
