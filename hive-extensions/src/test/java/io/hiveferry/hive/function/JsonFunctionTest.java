package io.hiveferry.hive.function;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;

class JsonFunctionTest {
  private final JsonFunction function = new JsonFunction();

  @Test
  void onlyNullGivesNull() throws HiveException {
    function.initialize(new ObjectInspector[] {javaStringObjectInspector});

    assertThat(function.evaluate(new DeferredObject[] {new DeferredJavaObject("null")}))
        .hasToString("\"null\"");
    assertThat(function.evaluate(new DeferredObject[] {new DeferredJavaObject(null)})).isNull();
  }

  @Test
  void itTakesOneValue() {
    assertThatThrownBy(() -> function.initialize(new ObjectInspector[0]))
        .hasMessageContaining("takes one value");
  }
}
