package io.hiveferry.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveferry.hive.row.Expected;
import io.hiveferry.hive.row.RandomTable;
import io.hiveferry.hive.row.Table;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineSerDeTest {
  private static final int SEEDS = 600;
  private static final Table NAMES = Table.of("first string", "last string");
  private static final Table NESTED =
      Table.of("id int", "s struct<a:int>", "m map<int,string>", "u uniontype<int>");

  @Test
  void jsonRowsReadBackAsTheyWere() throws SerDeException {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomTable random = new RandomTable(seed);
      Table table = random.table();
      LineSerDe serDe = json(table);
      for (List<Object> row : random.rows()) {
        Text line = (Text) serDe.serialize(row, table.javaInspector());
        assertThat(read(serDe, table, line))
            .as("seed %d", seed)
            .isEqualTo(Expected.json(row, table.rowType()));
      }
    }
  }

  @Test
  void csvRowsReadBackAsTheyWereUnlessTheyHoldALineBreak() throws SerDeException {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomTable random = new RandomTable(seed);
      Table table = random.table().with("ferry.delimiter", random.delimiter());
      LineSerDe serDe = csv(table);
      for (List<Object> row : random.rows()) {
        if (table.lineOf(row, table.javaInspector()).matches("(?s).*[\r\n].+")) {
          assertThatThrownBy(() -> serDe.serialize(row, table.javaInspector()))
              .as("seed %d", seed)
              .hasMessageContaining("line break");
        } else {
          Text line = (Text) serDe.serialize(row, table.javaInspector());
          assertThat(read(serDe, table, line))
              .as("seed %d", seed)
              .isEqualTo(Expected.json(row, table.rowType()));
        }
      }
    }
  }

  @Test
  void aDamagedLineIsReadOrRefusedAndSpoilsNoLaterLine() throws SerDeException {
    for (int seed = 0; seed < SEEDS / 2; seed++) {
      RandomTable random = new RandomTable(seed);
      Random damage = new Random(seed);
      Table table = random.table();
      LineSerDe serDe = seed % 2 == 0 ? csv(table) : json(table);
      for (List<Object> row : random.rows()) {
        String text =
            table
                .with("ferry.format", seed % 2 == 0 ? "csv" : "json")
                .lineOf(row, table.javaInspector());
        Text line = new Text(text.substring(0, text.length() - 1));
        Text damaged = new Text(text);
        damaged.getBytes()[damage.nextInt(damaged.getLength())] =
            (byte) "\"\t\n{}[],:-.e09\\\u00ff".charAt(damage.nextInt(16));

        Throwable refusal = catchThrowable(() -> serDe.deserialize(damaged));

        if (refusal != null) {
          assertThat(refusal)
              .as("seed %d", seed)
              .isInstanceOf(SerDeException.class)
              .hasMessageContaining("UNREADABLE_VALUE");
        }
        assertThat(read(serDe, table, line))
            .as("seed %d", seed)
            .isEqualTo(Expected.json(row, table.rowType()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint                        | 128
          int                            | 12.75
          int                            | 12abc
          int                            | 1e999999999
          bigint                         | 9223372036854775808
          float                          | 1e39
          double                         | 1e999
          double                         | 12.5d
          double                         | 0x1p3
          decimal(4,2)                   | 1.005
          decimal(4,2)                   | 100.0
          decimal(4,2)                   | 1e-999999999
          boolean                        | maybe
          varchar(3)                     | éèêë
          char(3)                        | wxyz
          binary                         | AP8K!
          date                           | 2023-02-29
          date                           | 2024-02-29 12:00:00
          timestamp                      | 2024-02-29 24:00:00
          timestamp                      | 2024-02-29 12:00:00.1234567891
          timestamp                      | 2024-02-29T12:00:00Z
          timestamp with local time zone | 2024-02-29 12:00:00
          interval_year_month            | 1-13
          void                           | anything
          array<int>                     | 1234
          """)
  void aValueThatDoesNotFitFailsWithoutBeingShown(String type, String value) {
    Table table = Table.of("c " + type);
    for (Throwable failure :
        List.of(
            catchThrowable(() -> csv(table).deserialize(new Text(value))),
            catchThrowable(() -> json(table).deserialize(new Text("{\"c\":\"" + value + "\"}"))))) {
      assertThat(failure).hasMessageContainingAll("UNREADABLE_VALUE", "column c", type);
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        assertThat(cause).hasMessageNotContaining(value);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int                            | +12.0                     | 12
          int                            | "007"                     | 7
          decimal(4,2)                   | 1.5000e1                  | 15.00
          decimal(2,2)                   | 0.000                     | 0.00
          double                         | -0                        | -0.0
          boolean                        | T                         | true
          char(2)                        | "ab   "                   | "ab"
          timestamp                      | 2024-02-29                | "2024-02-29 00:00:00"
          timestamp                      | 2024-02-29T12:30          | "2024-02-29 12:30:00"
          timestamp with local time zone | 2024-02-29 12:00:00+01:00 | "2024-02-29T11:00:00Z"
          """)
  void otherExactSpellingsAreRead(String type, String text, String value) throws SerDeException {
    Table table = Table.of("c " + type);
    assertThat(read(csv(table), table, new Text(text))).isEqualTo("{\"c\":" + value + "}");
  }

  @Test
  void jsonKeysComeInAnyOrderAndCaseOrNotAtAll() throws SerDeException {
    assertThat(read(json(NESTED), NESTED, new Text(" { \"S\": {\"A\": \"2\"}, \"Id\": 1 } ")))
        .isEqualTo("{\"id\":1,\"s\":{\"a\":2},\"m\":null,\"u\":null}");
  }

  @Test
  void unknownJsonKeysAreSkippedOnlyOnRequest() throws SerDeException {
    Text line = new Text("{\"idd\":{\"x\":[1]},\"s\":{\"b\":1}}");

    assertThatThrownBy(() -> json(NESTED).deserialize(line))
        .hasMessageContainingAll("'idd'", "did you mean id?", "ferry.skip-unknown-keys");
    assertThat(read(json(NESTED.with("ferry.skip-unknown-keys", "true")), NESTED, line))
        .isEqualTo("{\"id\":null,\"s\":{\"a\":null},\"m\":null,\"u\":null}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                             | a line is empty
          ' '                            | blank
          null                           | not a JSON object
          {"id":1                        | not complete
          {"id":secret}                  | valid JSON
          {"id":1}{"id":2}               | more text follows
          {"id":1,"ID":2}                | the key id twice
          {"id":[1]}                     | an array or an object does not fit
          {"id":""}                      | an empty string does not fit
          {"s":{"secret":1}}             | in column s, a key matches no field
          {"s":{"a":"secret"}}           | in column s, in field a, a value
          {"m":{"1":"secret","01":"b"}}  | repeated key
          {"m":{"1":"secret\\ud800"}}    | valid JSON in UTF-8
          {"u":{"1":1}}                  | exactly one tag
          """)
  void faultyJsonFailsWithItsCause(String line, String cause) {
    assertThatThrownBy(() -> json(NESTED).deserialize(new Text(line)))
        .hasMessageContainingAll("UNREADABLE_VALUE", cause)
        .hasMessageNotContaining("secret");
  }

  @Test
  void jsonNestedTooDeepIsRefused() {
    Text line = new Text("{\"x\":" + "[".repeat(100_000));
    assertThatThrownBy(() -> json(NESTED.with("ferry.skip-unknown-keys", "true")).deserialize(line))
        .hasMessageContaining("nested over 1000 deep");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''        | a line is empty
          a;b       | 1 fields, and the table 2 columns
          a,b,c     | 3 fields, and the table 2 columns
          a,"b      | a quote that is not closed
          "a"b,c    | text after a closing quote
          """)
  void faultyCsvFailsWithItsCause(String line, String cause) {
    assertThatThrownBy(() -> csv(NAMES.with("ferry.delimiter", ",")).deserialize(new Text(line)))
        .hasMessageContainingAll("UNREADABLE_VALUE", cause);
  }

  @Test
  void longLinesAndBytesThatAreNotUtf8ReadBackFromCsv() throws SerDeException {
    LineSerDe serDe = csv(NAMES.with("ferry.delimiter", "€"));
    for (int length = 8180; length < 8200; length++) {
      List<Text> row =
          List.of(
              new Text("x".repeat(length) + "\"€"),
              new Text(new byte[] {'"', (byte) 0xe2, (byte) 0x82}));
      assertThat(serDe.deserialize(serDe.serialize(row, serDe.getObjectInspector())))
          .isEqualTo(row);
    }
  }

  @Test
  void aLineBreakIsRefusedByItsColumn() {
    assertThatThrownBy(
            () -> csv(NAMES).serialize(List.of("a\tb", "secret\r"), NAMES.javaInspector()))
        .hasMessageContainingAll("UNWRITABLE_VALUE", "column last", "line break", "JsonSerDe")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"first\tlast", "\"First\"\t\"LAST\""})
  void aLineOfTheColumnNamesIsARowOnlyWhereTheTableSaysSo(String line) throws SerDeException {
    assertThatThrownBy(() -> csv(NAMES).deserialize(new Text(line)))
        .hasMessageContainingAll("column names", "skip.header.line.count", "ferry.header");
    for (Table table :
        List.of(NAMES.with("ferry.header", "false"), NAMES.with("skip.header.line.count", "1"))) {
      assertThat(read(csv(table), table, new Text(line)))
          .isEqualToIgnoringCase("{\"first\":\"first\",\"last\":\"last\"}");
    }
  }

  @Test
  void aRowThatCouldNotBeToldFromAHeaderIsNotWritten() {
    assertThatThrownBy(() -> csv(NAMES).serialize(List.of("first", "last"), NAMES.javaInspector()))
        .hasMessageContainingAll("UNWRITABLE_VALUE", "ferry.header");
  }

  @ParameterizedTest
  @ValueSource(strings = {"skip.header.line.count", "skip.footer.line.count"})
  void aTableThatSkipsLinesIsNotWritten(String key) throws SerDeException {
    for (LineSerDe serDe : List.of(csv(NAMES.with(key, "1")), json(NAMES.with(key, "1")))) {
      assertThatThrownBy(() -> serDe.serialize(List.of("a", "b"), NAMES.javaInspector()))
          .hasMessageContainingAll("rows would be lost", key);
    }
  }

  @Test
  void aHeaderThatHiveWouldNotSkipIsRefused() {
    assertThatThrownBy(() -> csv(NAMES.with("ferry.header", "true")))
        .hasMessageContainingAll("BAD_SETTING", "ferry.header", "skip.header.line.count");
  }

  @Test
  void anOrdinaryTableHashesNothingAndRefusesToBeAsked() throws SerDeException {
    Table marked = NAMES.with("columns.comments", "@sensitive");

    assertThat(csv(marked).serialize(List.of("a", "b"), NAMES.javaInspector())).hasToString("a\tb");
    assertThatThrownBy(() -> json(NAMES.with("ferry.sensitive", "first")))
        .hasMessageContaining("ferry.sensitive is unknown");
  }

  @Test
  void aPartitionsSettingsOverrideTheTables() throws SerDeException {
    CsvSerDe serDe = new CsvSerDe();
    serDe.initialize(
        null,
        NAMES.with("ferry.delimiter", ",").properties(),
        NAMES.with("ferry.delimiter", ";").properties());
    assertThat(serDe.serialize(List.of("a", "b"), NAMES.javaInspector())).hasToString("a;b");
  }

  private static LineSerDe csv(Table table) throws SerDeException {
    return initialized(new CsvSerDe(), table);
  }

  private static LineSerDe json(Table table) throws SerDeException {
    return initialized(new JsonSerDe(), table);
  }

  private static LineSerDe initialized(LineSerDe serDe, Table table) throws SerDeException {
    serDe.initialize(null, table.properties(), null);
    return serDe;
  }

  /** The row as Hive copies it out, in a form that compares by value. */
  private static String read(LineSerDe serDe, Table table, Text line) throws SerDeException {
    Object row =
        ObjectInspectorUtils.copyToStandardJavaObject(
            serDe.deserialize(line), serDe.getObjectInspector());
    return Expected.json(row, table.rowType());
  }
}
