package io.hiveferry.hive.row;

import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Makes a value for a standard writable inspector of its text: the reverse of ValueWriter. */
interface TextReader {
  @Nullable Object read(byte[] bytes, int start, int end);

  static TextReader of(TypeInfo type, JsonReaders json) {
    return type instanceof PrimitiveTypeInfo
        ? PrimitiveReaders.of((PrimitiveTypeInfo) type)
        : JsonReaders.wholeText(json.of(type));
  }
}
