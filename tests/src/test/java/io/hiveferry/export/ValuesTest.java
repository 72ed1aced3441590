package io.hiveferry.export;

import static io.hiveferry.testing.reader.Rows.assertSameRows;
import static io.hiveferry.testing.reader.Rows.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.testing.Postgres;
import io.hiveferry.testing.hive.ExportTable;
import io.hiveferry.testing.reader.Delivered;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values arrive unchanged, from a JVM with an ASCII charset, a German locale and Berlin's time. */
class ValuesTest extends ExportSuite {
  private static final List<String> NULL_LOOKALIKES = row(null, "", " ", "null", "\\N");
  private static final List<String> AWKWARD_TEXT =
      row("a\nb", "a\rb", "a\r\nb", "a\tb", "a,b", "say \"x\"", "a\u0001b", "Zoë 😀", "\\.", " x ");
  private static final List<String> STRINGS =
      Stream.concat(NULL_LOOKALIKES.stream(), AWKWARD_TEXT.stream()).toList();

  @BeforeAll
  void createStrings() {
    session.execute(
        "CREATE TABLE strings (id INT, text STRING) STORED AS ORC",
        IntStream.range(0, STRINGS.size())
            .mapToObj(
                id -> "(%d, decode(unhex(%s), 'UTF-8'))".formatted(id, hexLiteral(STRINGS.get(id))))
            .collect(joining(", ", "INSERT INTO strings VALUES ", "")));
  }

  @ParameterizedTest
  @CsvSource({"sftp, '\t'", "ftp, ','"})
  void csvKeepsEveryString(String scheme, char delimiter) {
    ExportTable table =
        table(server(scheme), "id INT, text STRING")
            .with("delimiter", delimiter)
            .with("codec", "none")
            .create()
            .insert("SELECT * FROM strings");
    assertSameRows(
        Delivered.csvRows(table.folder(), delimiter),
        IntStream.range(0, STRINGS.size())
            .mapToObj(id -> row(Integer.toString(id), STRINGS.get(id)))
            .toList());
    assertThat(table.text()).as("no byte order mark").startsWith("id" + delimiter + "text\n");
  }

  @Test
  void csvKeepsEveryStringInASingleColumn() {
    ExportTable table = table("text STRING").create().insert("SELECT text FROM strings");
    assertSameRows(table.csvRows(), STRINGS.stream().map(text -> row(text)).toList());
  }

  @Test
  void csvQuotesOnlyWhereItMust() {
    ExportTable table =
        table("a STRING, b STRING, c STRING, d STRING, e STRING")
            .with("chunks", 1)
            .create()
            .insert("SELECT NULL, '', 'a,b c', 'a\\tb', 'say \"x\"'");
    assertThat(table.text())
        .isEqualTo("a\tb\tc\td\te\n\t\"\"\ta,b c\t\"a\tb\"\t\"say \"\"x\"\"\"\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sftp", "ftp"})
  void jsonKeepsEveryStringOnALineOfItsOwn(String scheme) {
    ExportTable table =
        table(server(scheme), "text STRING")
            .with("format", "json")
            .create()
            .insert("SELECT text FROM strings");
    assertSameRows(
        Delivered.jsonRows(table.folder()).stream()
            .map(json -> json.get("text").textValue())
            .toList(),
        STRINGS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"text STRING | text text | text", "id INT, text STRING | id int, text text | *"})
  void postgresCopiesEveryStringBack(String columns, String postgresColumns, String selected) {
    ExportTable table =
        table(columns)
            .with("delimiter", ",")
            .with("codec", "none")
            .with("chunks", 1)
            .create()
            .insert("SELECT " + selected + " FROM strings");
    try (Postgres postgres = new Postgres()) {
      assertSameRows(
          postgres.psql(
              "CREATE TABLE t (" + postgresColumns + ")",
              "COPY t FROM '" + table.files().get(0) + "' CSV HEADER",
              "SELECT quote_nullable(encode(convert_to(text, 'UTF8'), 'hex')) FROM t"),
          STRINGS.stream().map(ValuesTest::hexLiteral).toList());
    }
  }

  private static Stream<Value> values() {
    return Stream.of(
        Value.bare("BOOLEAN", "true"),
        Value.bare("TINYINT", "-128"),
        Value.bare("SMALLINT", "32767"),
        Value.bare("INT", "-2147483648"),
        Value.bare("BIGINT", "9007199254740993"),
        Value.bare("FLOAT", "0.1"),
        Value.bare("DOUBLE", "1234.5"),
        Value.quoted("DOUBLE", "NaN"),
        Value.quoted("DOUBLE", "Infinity"),
        Value.quoted("DOUBLE", "-Infinity"),
        Value.bare("DECIMAL(38,18)", "0.000000000000000000"),
        Value.bare("DECIMAL(38,18)", "0.000000000000001000"),
        Value.bare("DECIMAL(38,18)", "12345678901234567890.123456789012345678"),
        Value.bare("DECIMAL(7,2)", "-0.50"),
        // Berlin's clocks skip this hour, and the day is before the Gregorian calendar.
        Value.quoted("TIMESTAMP", "2024-03-31 02:30:00.123456789"),
        Value.quoted("DATE", "1500-03-01"),
        Value.quoted("VARCHAR(9)", "ab"),
        Value.quoted("CHAR(9)", "ab"),
        new Value("BINARY", "unhex('00ff0a')", "AP8K", "\"AP8K\""),
        Value.nested(
            "ARRAY<DOUBLE>",
            "array(double('NaN'), double('Infinity'), double('-Infinity'), NULL)",
            "[\"NaN\",\"Infinity\",\"-Infinity\",null]"),
        Value.nested("MAP<INT,STRING>", "map(1, 'a\"', 2, NULL)", "{\"1\":\"a\\\"\",\"2\":null}"),
        Value.nested(
            "ARRAY<MAP<STRING,STRUCT<a:ARRAY<ARRAY<INT>>,b:DATE>>>",
            "array(map('k', named_struct('a', array(array(1), array(2)), 'b', DATE '2027-01-02')))",
            "[{\"k\":{\"a\":[[1],[2]],\"b\":\"2027-01-02\"}}]"));
  }

  /** The value crosses a shuffle in two chunks, and comes straight from the reader in "auto". */
  @ParameterizedTest
  @CsvSource({"sftp, 2", "ftp, auto"})
  void everyTypeKeepsItsValueAndItsNull(String scheme, String chunks) {
    List<Value> values = values().toList();
    List<Integer> indexes = IntStream.range(0, values.size()).boxed().toList();
    String columns =
        indexes.stream().map(i -> "c" + i + " " + values.get(i).type).collect(joining(", "));
    String source = "types_" + scheme;
    session.execute(
        "CREATE TABLE %s (%s) STORED AS ORC TBLPROPERTIES ('orc.proleptic.gregorian'='true')"
            .formatted(source, columns),
        values.stream()
            .map(value -> "IF(id = 1, " + value.sql + ", NULL)")
            .collect(
                joining(
                    ", ", "INSERT INTO " + source + " SELECT ", " FROM numbers WHERE id <= 2")));

    ExportTable csv = table(server(scheme), columns).with("chunks", chunks);
    ExportTable json = table(server(scheme), columns).with("chunks", chunks).with("format", "json");
    csv.create().insert("SELECT * FROM " + source);
    json.create().insert("SELECT * FROM " + source);

    assertThat(csv.csvRows())
        .containsExactlyInAnyOrder(
            values.stream().map(Value::csv).toList(), Collections.nCopies(values.size(), null));
    assertThat(json.text().lines())
        .containsExactlyInAnyOrder(
            indexes.stream()
                .map(i -> "\"c" + i + "\":" + values.get(i).json)
                .collect(joining(",", "{", "}")),
            indexes.stream().map(i -> "\"c" + i + "\":null").collect(joining(",", "{", "}")));
    assertThat(Delivered.jsonRows(json.folder())).hasSize(2);
  }

  private static String hexLiteral(String text) {
    return text == null
        ? "NULL"
        : "'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'";
  }

  private record Value(String type, String sql, String csv, String json) {
    static Value bare(String type, String text) {
      return new Value(type, cast(text, type), text, text);
    }

    static Value quoted(String type, String text) {
      return new Value(type, cast(text, type), text, '"' + text + '"');
    }

    static Value nested(String type, String sql, String json) {
      return new Value(type, sql, json, json);
    }

    private static String cast(String text, String type) {
      return "CAST('" + text + "' AS " + type + ")";
    }
  }
}
