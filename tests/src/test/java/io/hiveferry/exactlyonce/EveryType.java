package io.hiveferry.exactlyonce;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A value of each type that a table can have, with the text that it must be delivered as. */
final class EveryType {
  private record Sample(String type, String sql, String csv, String json) {
    static Sample bare(String type, String sql, String text) {
      return new Sample(type, sql, text, text);
    }

    static Sample quoted(String type, String sql, String text) {
      return new Sample(type, sql, text, '"' + text + '"');
    }
  }

  private static final String DECIMAL = "12345678901234567890.123456789012345678";
  private static final List<Sample> SAMPLES =
      List.of(
          Sample.bare("BOOLEAN", "true", "true"),
          Sample.bare("TINYINT", "-127Y", "-127"),
          Sample.bare("SMALLINT", "32767S", "32767"),
          Sample.bare("INT", "-2147483647", "-2147483647"),
          Sample.bare("BIGINT", "9007199254740993L", "9007199254740993"),
          Sample.bare("FLOAT", "CAST(0.1 AS FLOAT)", "0.1"),
          Sample.bare("DOUBLE", "CAST(-2.5 AS DOUBLE)", "-2.5"),
          Sample.bare("DECIMAL(38,18)", DECIMAL + "BD", DECIMAL),
          Sample.bare("DECIMAL(7,2)", "-0.05BD", "-0.05"),
          new Sample("STRING", "'Zoë\\t\"x\"\\ny'", "Zoë\t\"x\"\ny", "\"Zoë\\t\\\"x\\\"\\ny\""),
          Sample.quoted("VARCHAR(5)", "CAST('ab c' AS VARCHAR(5))", "ab c"),
          Sample.quoted("CHAR(4)", "CAST('ab' AS CHAR(4))", "ab"),
          Sample.quoted("BINARY", "unhex('00ff0a')", "AP8K"),
          Sample.quoted("DATE", "DATE '2024-02-29'", "2024-02-29"),
          Sample.quoted(
              "TIMESTAMP",
              "TIMESTAMP '2024-03-31 02:30:00.123456789'",
              "2024-03-31 02:30:00.123456789"),
          Sample.quoted(
              "TIMESTAMP WITH LOCAL TIME ZONE",
              "CAST('2024-03-31 02:30:00 Europe/Lisbon' AS TIMESTAMP WITH LOCAL TIME ZONE)",
              "2024-03-31T01:30:00Z"),
          Sample.bare("ARRAY<INT>", "array(1, CAST(NULL AS INT))", "[1,null]"),
          Sample.bare("MAP<STRING,ARRAY<STRING>>", "map('k', array('v'))", "{\"k\":[\"v\"]}"),
          Sample.bare(
              "STRUCT<a:INT,b:DATE>",
              "named_struct('a', 1, 'b', DATE '1970-01-01')",
              "{\"a\":1,\"b\":\"1970-01-01\"}"),
          Sample.bare("UNIONTYPE<INT,STRING>", "create_union(1, 7, 'x')", "{\"1\":\"x\"}"));

  private EveryType() {}

  static String columns() {
    return each(i -> "c" + i + " " + SAMPLES.get(i).type());
  }

  /** Two rows: the samples, and NULL in every column, as the element past the end of an array. */
  static String query() {
    return "SELECT %s FROM source WHERE id <= 2"
        .formatted(each(i -> "array(" + SAMPLES.get(i).sql() + ")[CAST(id - 1 AS INT)]"));
  }

  static List<List<String>> csvRows() {
    return List.of(
        SAMPLES.stream().map(Sample::csv).toList(),
        SAMPLES.stream().map(sample -> (String) null).toList());
  }

  static List<String> jsonLines() {
    return List.of(
        "{" + each(i -> "\"c" + i + "\":" + SAMPLES.get(i).json()) + "}",
        "{" + each(i -> "\"c" + i + "\":null") + "}");
  }

  private static String each(Function<Integer, String> text) {
    return IntStream.range(0, SAMPLES.size()).boxed().map(text).collect(joining(","));
  }
}
