package io.hiveferry.hive.row;

import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObject;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** The documented text of Hive's Java objects, made by Hive, the JDK and Jackson alone. */
public final class Expected {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

  private Expected() {}

  static String text(Object value, TypeInfo type) {
    if (value == null) {
      return null;
    } else if (!(type instanceof PrimitiveTypeInfo)) {
      return json(value, type);
    } else if (value instanceof HiveDecimal decimal) {
      return decimal.bigDecimalValue().setScale(((DecimalTypeInfo) type).scale()).toPlainString();
    } else if (value instanceof Double number) {
      return NumberOutput.toString(number, true);
    } else if (value instanceof Float number) {
      return NumberOutput.toString(number, true);
    } else if (value instanceof HiveChar padded) {
      return padded.getStrippedValue();
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof TimestampTZ time) {
      return ISO_OFFSET_DATE_TIME.format(time.toInstant().atOffset(ZoneOffset.UTC));
    }
    return value.toString();
  }

  public static String json(Object value, TypeInfo type) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      write(value, type, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(Object value, TypeInfo type, JsonGenerator out) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (type instanceof ListTypeInfo list) {
      out.writeStartArray();
      for (Object element : (List<?>) value) {
        write(element, list.getListElementTypeInfo(), out);
      }
      out.writeEndArray();
    } else if (!(type instanceof PrimitiveTypeInfo)) {
      out.writeStartObject();
      writeFields(value, type, out);
      out.writeEndObject();
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof HiveDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      out.writeNumber(text(value, type));
    } else {
      out.writeString(text(value, type));
    }
  }

  private static void writeFields(Object value, TypeInfo type, JsonGenerator out)
      throws IOException {
    if (type instanceof MapTypeInfo map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        out.writeFieldName(text(entry.getKey(), map.getMapKeyTypeInfo()));
        write(entry.getValue(), map.getMapValueTypeInfo(), out);
      }
    } else if (type instanceof StructTypeInfo struct) {
      for (int i = 0; i < struct.getAllStructFieldNames().size(); i++) {
        out.writeFieldName(struct.getAllStructFieldNames().get(i));
        write(((List<?>) value).get(i), struct.getAllStructFieldTypeInfos().get(i), out);
      }
    } else {
      UnionObject union = (UnionObject) value;
      out.writeFieldName(Byte.toString(union.getTag()));
      write(
          union.getObject(),
          ((UnionTypeInfo) type).getAllUnionObjectTypeInfos().get(union.getTag()),
          out);
    }
  }
}
