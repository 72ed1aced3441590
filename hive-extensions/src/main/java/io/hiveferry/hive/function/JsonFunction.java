package io.hiveferry.hive.function;

import io.hiveferry.hive.row.JsonEncoder;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/** {@code ferry_json(value)}. */
@Description(
    name = "ferry_json",
    value = "_FUNC_(value) - The value as JSON, exactly as an export writes it; NULL for NULL")
public final class JsonFunction extends GenericUDF {
  private transient @Nullable JsonEncoder encoder;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length != 1) {
      throw new UDFArgumentLengthException(
          "ferry_json takes one value. Put several in a named_struct.");
    }
    encoder = new JsonEncoder(arguments[0]);
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    return Objects.requireNonNull(encoder).encode(arguments[0].get());
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("ferry_json", children);
  }
}
