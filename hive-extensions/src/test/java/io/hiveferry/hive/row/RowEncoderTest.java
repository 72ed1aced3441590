package io.hiveferry.hive.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

class RowEncoderTest {
  private static final Table STRINGS = Table.of("s string");
  private static final Object NULL = null;

  @Test
  void nullAndTheStringsThatResembleItStayApart() {
    assertThat(STRINGS.line(NULL)).isEqualTo("\n");
    assertThat(STRINGS.line("")).isEqualTo("\"\"\n");
    for (String bare : List.of(" ", "null", "\\N", "a,b")) {
      assertThat(STRINGS.line(bare)).isEqualTo(bare + "\n");
    }
  }

  @Test
  void noLineIsTheEndMarkOfPostgresCopy() {
    Table two = Table.of("a string", "b string");
    assertThat(STRINGS.line("\\.")).isEqualTo("\"\\.\"\n");
    assertThat(two.with("ferry.delimiter", ".").line("\\", null)).isEqualTo("\"\\\".\n");
    assertThat(two.with("ferry.delimiter", "\\").line(null, ".")).isEqualTo("\\\".\"\n");
  }

  @Test
  void noLineStartsWithAByteOrderMark() {
    assertThat(Table.of("a string", "b string").line("\ufeffa", "\ufeffb"))
        .isEqualTo("\"\ufeffa\"\t\ufeffb\n");
  }

  @Test
  void onlyCsvHasAHeaderAndOnlyIfWanted() {
    Table table = Table.of("id int", "a|b string").with("ferry.delimiter", "|");
    assertThat(new String(table.encoder().header(), UTF_8)).isEqualTo("id|\"a|b\"\n");
    assertThat(table.with("ferry.header", "false").encoder().header()).isEmpty();
    assertThat(table.with("ferry.format", "json").encoder().header()).isEmpty();
  }

  @Test
  void numbersKeepEveryDigitAndJsonStaysStrict() {
    Table table =
        json(Table.of("d array<double>", "f float", "n bigint", "m decimal(38,18)", "b binary"));
    assertThat(
            table.line(
                List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e10),
                0.1f,
                9007199254740993L,
                HiveDecimal.create("1e-15"),
                new byte[] {0, -1, 10}))
        .isEqualTo(
            """
            {"d":["NaN","Infinity","-Infinity",1.0E10],"f":0.1,"n":9007199254740993,\
            "m":0.000000000000001000,"b":"AP8K"}
            """);
  }

  @Test
  void timesShiftByNoZoneOrCalendar() {
    Table table = Table.of("t timestamp", "d array<date>", "z timestamp with local time zone");
    assertThat(
            json(table)
                .line(
                    Timestamp.valueOf("2024-03-31 02:30:00.123456789"),
                    List.of(
                        Date.of(1500, 3, 1),
                        Date.of(0, 1, 1),
                        Date.of(-1, 1, 1),
                        Date.of(10000, 1, 1)),
                    new TimestampTZ(1729992600, 0, ZoneId.of("Europe/Berlin"))))
        .isEqualTo(
            """
            {"t":"2024-03-31 02:30:00.123456789",\
            "d":["1500-03-01","0000-01-01","-0001-01-01","+10000-01-01"],"z":"2024-10-27T01:30:00Z"}
            """);
  }

  @Test
  void aNestedKeyIsItsJsonAsAString() {
    assertThat(
            Table.of("m map<array<string>,int>")
                .with("ferry.format", "json")
                .line(Map.of(List.of("k"), 1)))
        .isEqualTo("{\"m\":{\"[\\\"k\\\"]\":1}}\n");
  }

  @Test
  void nestingHasNoLimitOfOurs() {
    Object value = 1;
    for (int depth = 0; depth < 200; depth++) {
      value = List.of(value);
    }
    assertThat(Table.of("a " + "array<".repeat(200) + "int" + ">".repeat(200)).line(value))
        .isEqualTo("[".repeat(200) + 1 + "]".repeat(200) + "\n");
  }

  @Test
  void namesAndScalesComeFromTheTableWhicheverInspectorHivePasses() {
    RowEncoder encoder = json(Table.of("p struct<Price:decimal(9,2)>")).encoder();
    ObjectInspector planned = Table.of("_col0 struct<col1:decimal(2,1)>").javaInspector();
    ObjectInspector nulls = Table.of("_col0 void").javaInspector();

    assertThat(encoder.encode(List.of(List.of(HiveDecimal.create("1.5"))), planned).toArray())
        .asString(UTF_8)
        .isEqualTo("{\"p\":{\"price\":1.50}}\n");
    assertThat(encoder.encode(new Object[1], nulls).toArray())
        .asString(UTF_8)
        .isEqualTo("{\"p\":null}\n");
  }

  @Test
  void aWritableBeyondItsTypeIsWrittenAsHiveWouldShowIt() {
    Table table = Table.of("a decimal(4,2)", "b decimal(4,2)", "v varchar(2)");
    HiveVarcharWritable varchar = new HiveVarcharWritable();
    varchar.set("éèê");
    Object[] row = {new HiveDecimalWritable("1.005"), new HiveDecimalWritable("100"), varchar};
    assertThat(table.lineOf(row, table.columns().inspector())).isEqualTo("1.01\t\téè\n");
  }

  @Test
  void bytesThatAreNotUtf8PassCsvAndFailJson() {
    byte[] latin1 = {'s', 'e', 'c', 'r', 'e', 't', (byte) 0xe9};
    List<Text> row = List.of(new Text(latin1));
    ObjectInspector inspector = STRINGS.columns().inspector();

    assertThat(STRINGS.encoder().encode(row, inspector).toArray()).startsWith(latin1).hasSize(8);
    assertThatThrownBy(() -> json(STRINGS).lineOf(row, inspector))
        .hasMessageContainingAll("UNWRITABLE_VALUE", "column s", "UTF-8", "BINARY")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aNullKeyFailsBeforeAndAfterAShuffle() throws SerDeException {
    Table table = Table.of("m map<string,int>");
    List<Object> row = new ArrayList<>(List.of(Collections.singletonMap(null, 1)));
    LazyBinarySerDe shuffle = shuffle(table);
    Object shuffled = shuffle.deserialize(shuffle.serialize(row, table.javaInspector()));

    assertThatThrownBy(() -> table.lineOf(row, table.javaInspector()))
        .hasMessageContainingAll("UNWRITABLE_VALUE", "column m", "NULL");
    assertThatThrownBy(() -> table.lineOf(shuffled, shuffle.getObjectInspector()))
        .hasMessageContainingAll("UNWRITABLE_VALUE", "column m", "NULL");
  }

  @Test
  void aUnionKeepsItsTagThroughAShuffle() throws SerDeException {
    Table table = Table.of("u array<uniontype<int,string>>");
    List<Object> row =
        List.of(List.of(new StandardUnion((byte) 0, 7), new StandardUnion((byte) 1, "7")));
    LazyBinarySerDe shuffle = shuffle(table);
    Object shuffled = shuffle.deserialize(shuffle.serialize(row, table.javaInspector()));

    assertThat(json(table).lineOf(shuffled, shuffle.getObjectInspector()))
        .isEqualTo("{\"u\":[{\"0\":7},{\"1\":\"7\"}]}\n");
  }

  @Test
  void aShuffledUnionOfNullFailsInsteadOfShowingItsNeighbour() throws SerDeException {
    Table table = Table.of("u uniontype<int>", "n int");
    List<Object> row = List.of(new StandardUnion((byte) 0, null), 7);
    LazyBinarySerDe shuffle = shuffle(table);
    Object shuffled = shuffle.deserialize(shuffle.serialize(row, table.javaInspector()));

    assertThatThrownBy(() -> table.lineOf(shuffled, shuffle.getObjectInspector()))
        .hasMessageContainingAll("UNWRITABLE_VALUE", "column u", "chunks=auto");
  }

  private static LazyBinarySerDe shuffle(Table table) throws SerDeException {
    LazyBinarySerDe serDe = new LazyBinarySerDe();
    serDe.initialize(new Configuration(false), table.properties(), null);
    return serDe;
  }

  private static Table json(Table table) {
    return table.with("ferry.format", "json");
  }
}
