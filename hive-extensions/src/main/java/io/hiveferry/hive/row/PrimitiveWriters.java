package io.hiveferry.hive.row;

import static io.hiveferry.format.NumberText.appendLong;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.format.BinaryText;
import io.hiveferry.format.ByteSlice;
import io.hiveferry.format.NumberText;
import io.hiveferry.format.TimeText;
import io.hiveferry.hive.row.ValueWriter.Kind;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** The text of each primitive type. */
final class PrimitiveWriters {
  private PrimitiveWriters() {}

  static ValueWriter of(TypeInfo declared, PrimitiveObjectInspector inspector) {
    switch (inspector.getPrimitiveCategory()) {
      case VOID:
        return new ValueWriter(Kind.LITERAL, (value, out) -> false);
      case BOOLEAN:
        BooleanObjectInspector booleans = (BooleanObjectInspector) inspector;
        return always(
            Kind.LITERAL, (value, out) -> out.appendLatin1(booleans.get(value) ? "true" : "false"));
      case BYTE:
        ByteObjectInspector bytes = (ByteObjectInspector) inspector;
        return always(Kind.LITERAL, (value, out) -> appendLong(bytes.get(value), out));
      case SHORT:
        ShortObjectInspector shorts = (ShortObjectInspector) inspector;
        return always(Kind.LITERAL, (value, out) -> appendLong(shorts.get(value), out));
      case INT:
        return ints((IntObjectInspector) inspector);
      case LONG:
        return longs((LongObjectInspector) inspector);
      case FLOAT:
        FloatObjectInspector floats = (FloatObjectInspector) inspector;
        return always(
            Kind.FLOATING, (value, out) -> NumberText.appendFloat(floats.get(value), out));
      case DOUBLE:
        DoubleObjectInspector doubles = (DoubleObjectInspector) inspector;
        return always(
            Kind.FLOATING, (value, out) -> NumberText.appendDouble(doubles.get(value), out));
      case DECIMAL:
        return new ValueWriter(Kind.LITERAL, new DecimalWriter(declared, inspector));
      case STRING:
        return strings(inspector);
      case VARCHAR:
        return boundedStrings(inspector, PrimitiveWriters::appendString);
      case CHAR:
        return boundedStrings(inspector, PrimitiveWriters::appendUnpadded);
      case BINARY:
        return plain(inspector, BytesWritable.class, PrimitiveWriters::appendBinary);
      case DATE:
        return plain(
            inspector,
            DateWritableV2.class,
            (date, out) -> TimeText.appendDate(date.getDays(), out));
      case TIMESTAMP:
        return plain(
            inspector,
            TimestampWritableV2.class,
            (time, out) -> TimeText.appendTimestamp(time.getSeconds(), time.getNanos(), out));
      case TIMESTAMPLOCALTZ:
        return plain(
            inspector,
            TimestampLocalTZWritable.class,
            (time, out) -> TimeText.appendInstant(time.getSeconds(), time.getNanos(), out));
      case INTERVAL_YEAR_MONTH:
        return plain(
            inspector, HiveIntervalYearMonthWritable.class, PrimitiveWriters::appendMonths);
      case INTERVAL_DAY_TIME:
        return plain(inspector, HiveIntervalDayTimeWritable.class, PrimitiveWriters::appendDays);
      default:
        throw new FerryException(
            ErrorCode.UNWRITABLE_VALUE, "the type " + inspector.getTypeName() + " has no text");
    }
  }

  private interface Appender<T> {
    void append(T value, ByteSlice out);
  }

  private static ValueWriter always(Kind kind, Appender<Object> appender) {
    return new ValueWriter(
        kind,
        (value, out) -> {
          appender.append(value, out);
          return true;
        });
  }

  private static <T> ValueWriter plain(
      PrimitiveObjectInspector inspector, Class<T> writable, Appender<T> appender) {
    return new ValueWriter(
        Kind.PLAIN,
        (value, out) -> {
          Object found = inspector.getPrimitiveWritableObject(value);
          if (found != null) {
            appender.append(writable.cast(found), out);
          }
          return found != null;
        });
  }

  // Most columns are ints, longs or strings, so these three spare every call that they can.

  private static ValueWriter ints(IntObjectInspector inspector) {
    return new ValueWriter(
        Kind.LITERAL,
        (value, out) -> {
          appendLong(
              value instanceof IntWritable ? ((IntWritable) value).get() : inspector.get(value),
              out);
          return true;
        });
  }

  private static ValueWriter longs(LongObjectInspector inspector) {
    return new ValueWriter(
        Kind.LITERAL,
        (value, out) -> {
          appendLong(
              value instanceof LongWritable ? ((LongWritable) value).get() : inspector.get(value),
              out);
          return true;
        });
  }

  private static ValueWriter strings(PrimitiveObjectInspector inspector) {
    return new ValueWriter(
        Kind.STRING,
        (value, out) -> {
          Object text = value instanceof Text ? value : inspector.getPrimitiveWritableObject(value);
          if (text != null) {
            appendString((Text) text, out);
          }
          return text != null;
        });
  }

  private static ValueWriter boundedStrings(
      PrimitiveObjectInspector inspector, Appender<Text> appender) {
    int most = ((BaseCharTypeInfo) inspector.getTypeInfo()).getLength();
    return new ValueWriter(
        Kind.STRING,
        (value, out) -> {
          // The inspector counts characters to cut a long value; few enough bytes spare that.
          boolean fits =
              value instanceof HiveBaseCharWritable
                  && ((HiveBaseCharWritable) value).getTextValue().getLength() <= most;
          Object found = fits ? value : inspector.getPrimitiveWritableObject(value);
          if (found != null) {
            appender.append(((HiveBaseCharWritable) found).getTextValue(), out);
          }
          return found != null;
        });
  }

  private static void appendString(Text text, ByteSlice out) {
    out.append(text.getBytes(), 0, text.getLength());
  }

  /** A CHAR's trailing spaces are no part of its value, and only some of Hive's paths add them. */
  private static void appendUnpadded(Text text, ByteSlice out) {
    out.append(text.getBytes(), 0, endOfUnpadded(text.getBytes(), 0, text.getLength()));
  }

  static int endOfUnpadded(byte[] bytes, int start, int end) {
    while (end > start && bytes[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  private static void appendBinary(BytesWritable binary, ByteSlice out) {
    BinaryText.appendBase64(binary.getBytes(), binary.getLength(), out);
  }

  private static void appendMonths(HiveIntervalYearMonthWritable interval, ByteSlice out) {
    TimeText.appendYearsAndMonths(interval.getHiveIntervalYearMonth().getTotalMonths(), out);
  }

  private static void appendDays(HiveIntervalDayTimeWritable writable, ByteSlice out) {
    HiveIntervalDayTime interval = writable.getHiveIntervalDayTime();
    TimeText.appendDaysAndTime(interval.getTotalSeconds(), interval.getNanos(), out);
  }
}
