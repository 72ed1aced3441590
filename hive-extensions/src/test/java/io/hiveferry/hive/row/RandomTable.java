package io.hiveferry.hive.row;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** A seeded table of any types, whose rows are Hive's Java objects and hold awkward values. */
public final class RandomTable {
  private static final List<String> PRIMITIVES =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal",
          "decimal",
          "string",
          "string",
          "varchar(9)",
          "char(5)",
          "binary",
          "date",
          "timestamp",
          "timestamp with local time zone",
          "interval_year_month",
          "interval_day_time",
          "void");
  private static final List<String> DELIMITERS =
      List.of(
          "\t", ",", "|", " ", ".", "-", "1", "e", "E", ":", "=", "/", "\\", "\u0001", "é", "€",
          "😀");
  private static final List<String> PIECES =
      List.of(
          "a", "Zoë", " ", "\"", "\\", ".", "\\.", "\\N", "null", "\n", "\r", "\0", "\u001f",
          "\u2028", "\ufeff", "è", "日本", "😁");

  private final Random random;
  private final List<String> primitives;
  private final boolean withUnions;
  private final Table table;
  private final String delimiter;

  /** Leaves out the types whose names match the pattern. */
  public RandomTable(long seed, String without) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    primitives = PRIMITIVES.stream().filter(type -> !type.matches(without)).toList();
    withUnions = !"uniontype".matches(without);
    delimiter = pick(DELIMITERS);
    table =
        Table.of(
            IntStream.range(0, 1 + random.nextInt(6))
                .mapToObj(i -> "c" + i + " " + type(3))
                .toArray(String[]::new));
  }

  public RandomTable(long seed) {
    this(seed, "");
  }

  public Table table() {
    return table;
  }

  public String delimiter() {
    return delimiter;
  }

  public List<List<Object>> rows() {
    return IntStream.range(0, 12).mapToObj(i -> values(table.columns().types())).toList();
  }

  private String type(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(10)) {
      case 0 -> "array<" + type(depth - 1) + ">";
      case 1 -> "map<" + primitiveType() + "," + type(depth - 1) + ">";
      case 2 -> withUnions ? "uniontype<" + type(depth - 1) + "," + type(depth - 1) + ">" : "int";
      case 3 ->
          IntStream.range(0, 1 + random.nextInt(3))
              .mapToObj(i -> "f" + i + ":" + type(depth - 1))
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> primitiveType();
    };
  }

  private String primitiveType() {
    String type = pick(primitives);
    int precision = 1 + random.nextInt(38);
    return type.equals("decimal")
        ? "decimal(" + precision + "," + random.nextInt(precision + 1) + ")"
        : type;
  }

  private List<Object> values(List<TypeInfo> types) {
    return types.stream().map(this::value).collect(Collectors.toCollection(ArrayList::new));
  }

  private Object value(TypeInfo type) {
    if (random.nextInt(7) == 0) {
      return null;
    } else if (type instanceof ListTypeInfo list) {
      return values(Collections.nCopies(random.nextInt(4), list.getListElementTypeInfo()));
    } else if (type instanceof MapTypeInfo map) {
      return map(map);
    } else if (type instanceof StructTypeInfo struct) {
      return values(struct.getAllStructFieldTypeInfos());
    } else if (type instanceof UnionTypeInfo union) {
      int tag = random.nextInt(2);
      return new StandardUnion((byte) tag, value(union.getAllUnionObjectTypeInfos().get(tag)));
    }
    return primitive((PrimitiveTypeInfo) type);
  }

  private Map<Object, Object> map(MapTypeInfo type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    Set<String> keys = new HashSet<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      Object key = value(type.getMapKeyTypeInfo());
      if (key != null
          && keys.add(Expected.text(key, type.getMapKeyTypeInfo()).replace("-0.0", "0.0"))) {
        map.put(key, value(type.getMapValueTypeInfo()));
      }
    }
    return map;
  }

  private Object primitive(PrimitiveTypeInfo type) {
    long number = random.nextInt(9) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
    long second = random.nextLong() >> random.nextInt(23, 40);
    int nanos = pick(List.of(0, 1, 120_000_000, random.nextInt(1_000_000_000)));
    double special =
        pick(List.of(Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0, 0.1));
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) number;
      case SHORT -> (short) number;
      case INT -> (int) number;
      case LONG -> number;
      case FLOAT -> pick(List.of((float) special, Float.intBitsToFloat(random.nextInt())));
      case DOUBLE ->
          pick(List.of(special, number / 100.0, Double.longBitsToDouble(random.nextLong())));
      case DECIMAL -> decimal((DecimalTypeInfo) type);
      case STRING -> string();
      case VARCHAR -> new HiveVarchar(string(), 9);
      // Hive compares CHARs without their trailing NULs, so such keys would repeat.
      case CHAR -> new HiveChar(string().replace('\0', '0'), 5);
      case BINARY -> bytes();
      case DATE -> Date.ofEpochDay((int) (second / 86_400));
      case TIMESTAMP -> Timestamp.ofEpochSecond(second, nanos);
      case TIMESTAMPLOCALTZ -> new TimestampTZ(second, nanos, ZoneId.of("Europe/Berlin"));
      case INTERVAL_YEAR_MONTH -> new HiveIntervalYearMonth((int) (number % 100_000));
      case INTERVAL_DAY_TIME ->
          new HiveIntervalDayTime(number % 1_000_000_000, random.nextBoolean() ? nanos : -nanos);
      default -> null;
    };
  }

  private HiveDecimal decimal(DecimalTypeInfo type) {
    BigInteger digits =
        new BigInteger(130, random).mod(BigInteger.TEN.pow(random.nextInt(type.precision() + 1)));
    return HiveDecimal.create(
        new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale()));
  }

  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(8)];
    random.nextBytes(bytes);
    return bytes;
  }

  private String string() {
    return IntStream.range(0, random.nextInt(5))
        .mapToObj(i -> random.nextInt(6) == 0 ? delimiter : pick(PIECES))
        .collect(Collectors.joining());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
