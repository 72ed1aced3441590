package io.hiveferry.hive.row;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.format.ByteSlice;
import io.hiveferry.format.JsonText;
import io.hiveferry.hive.row.ValueWriter.TextWriter;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUnion;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** The text of arrays, maps, structs and unions, which is compact JSON. */
final class NestedWriters {
  private NestedWriters() {}

  static TextWriter of(TypeInfo declared, ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case LIST:
        return arrays((ListTypeInfo) declared, (ListObjectInspector) inspector);
      case MAP:
        return maps((MapTypeInfo) declared, (MapObjectInspector) inspector);
      case STRUCT:
        return structs((StructTypeInfo) declared, (StructObjectInspector) inspector);
      default:
        return unions((UnionTypeInfo) declared, (UnionObjectInspector) inspector);
    }
  }

  private static TextWriter arrays(ListTypeInfo type, ListObjectInspector inspector) {
    ValueWriter elements =
        ValueWriter.of(type.getListElementTypeInfo(), inspector.getListElementObjectInspector());
    return (value, out) -> {
      List<?> list = inspector.getList(value);
      if (list == null) {
        return false;
      }
      out.append((byte) '[');
      for (Object element : list) {
        elements.appendJson(element, out);
        out.append((byte) ',');
      }
      closeWith(']', out);
      return true;
    };
  }

  private static TextWriter maps(MapTypeInfo type, MapObjectInspector inspector) {
    ValueWriter keys =
        ValueWriter.of(type.getMapKeyTypeInfo(), inspector.getMapKeyObjectInspector());
    ValueWriter values =
        ValueWriter.of(type.getMapValueTypeInfo(), inspector.getMapValueObjectInspector());
    return (value, out) -> {
      Map<?, ?> map = inspector.getMap(value);
      if (map == null) {
        return false;
      }
      // After a shuffle, the inspector leaves NULL keys out of the map but not out of its size.
      if (inspector.getMapSize(value) > map.size()) {
        throw unwritableKey();
      }
      out.append((byte) '{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (!keys.appendJsonString(entry.getKey(), out)) {
          throw unwritableKey();
        }
        out.append((byte) ':');
        values.appendJson(entry.getValue(), out);
        out.append((byte) ',');
      }
      closeWith('}', out);
      return true;
    };
  }

  private static FerryException unwritableKey() {
    return new FerryException(
        ErrorCode.UNWRITABLE_VALUE,
        "a map has a NULL or repeated key, which JSON cannot hold",
        "Give each key a value of its own in the query, or write map_keys and map_values.");
  }

  private static TextWriter structs(StructTypeInfo type, StructObjectInspector inspector) {
    List<String> names = StructTypes.names(type);
    Fields fields = new Fields(StructTypes.types(type), inspector);
    byte[][] starts = new byte[names.size()][];
    ValueWriter[] writers = new ValueWriter[names.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = JsonText.fieldStart(names.get(i), i);
      writers[i] = fields.writer(i);
    }
    return (value, out) -> {
      if (starts.length == 0) {
        out.append((byte) '{');
      }
      for (int i = 0; i < starts.length; i++) {
        out.append(starts[i]);
        writers[i].appendJson(fields.valueIn(value, i), out);
      }
      out.append((byte) '}');
      return true;
    };
  }

  private static TextWriter unions(UnionTypeInfo type, UnionObjectInspector inspector) {
    List<TypeInfo> types = type.getAllUnionObjectTypeInfos();
    byte[][] starts = new byte[types.size()][];
    ValueWriter[] writers = new ValueWriter[types.size()];
    for (int tag = 0; tag < starts.length; tag++) {
      starts[tag] = JsonText.fieldStart(Integer.toString(tag), 0);
      writers[tag] = ValueWriter.of(types.get(tag), inspector.getObjectInspectors().get(tag));
    }
    return (value, out) -> {
      // The shuffle wrote only the tag, and Hive would take the bytes after it for the member.
      if (value instanceof LazyBinaryUnion
          && ((LazyBinaryUnion) value).getRawDataSerializedSize() == 1) {
        throw new FerryException(
            ErrorCode.UNWRITABLE_VALUE,
            "a union holds NULL, which Hive's shuffle cannot carry",
            "Make the whole union NULL in the query, or avoid the shuffle with ferry.chunks=auto.");
      }
      int tag = inspector.getTag(value);
      if (tag < 0) {
        return false;
      }
      out.append(starts[tag]);
      writers[tag].appendJson(inspector.getField(value), out);
      out.append((byte) '}');
      return true;
    };
  }

  /** Puts the bracket in place of the comma after the last item, if there was an item. */
  private static void closeWith(char bracket, ByteSlice out) {
    if (out.bytes()[out.length() - 1] == ',') {
      out.setLength(out.length() - 1);
    }
    out.append((byte) bracket);
  }
}
