package io.hiveferry.hive.row;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * A struct type's fields. StructTypeInfo's own methods return ArrayList in Hive 3 and List in Hive
 * 4, so no call to them links on both.
 */
final class StructTypes {
  private StructTypes() {}

  /** In lower case. */
  static List<String> names(StructTypeInfo type) {
    List<String> names = new ArrayList<>();
    fields(type).forEach(field -> names.add(field.getFieldName()));
    return names;
  }

  static List<TypeInfo> types(StructTypeInfo type) {
    List<TypeInfo> types = new ArrayList<>();
    for (StructField field : fields(type)) {
      types.add(TypeInfoUtils.getTypeInfoFromObjectInspector(field.getFieldObjectInspector()));
    }
    return types;
  }

  private static List<? extends StructField> fields(StructTypeInfo type) {
    return ((StructObjectInspector)
            TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type))
        .getAllStructFieldRefs();
  }
}
