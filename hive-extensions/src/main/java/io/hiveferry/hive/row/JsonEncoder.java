package io.hiveferry.hive.row;

import io.hiveferry.format.ByteSlice;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Writes single values exactly as they stand in a JSON export. For one thread. */
public final class JsonEncoder {
  private final ValueWriter writer;
  private final ByteSlice buffer = new ByteSlice();
  private final Text result = new Text();

  public JsonEncoder(ObjectInspector inspector) {
    writer = ValueWriter.of(inspector);
  }

  /** Null for NULL. The next call overwrites the result. */
  public @Nullable Text encode(@Nullable Object value) {
    buffer.clear();
    writer.appendJson(value, buffer);
    // No other JSON value starts like null.
    if (buffer.bytes()[0] == 'n') {
      return null;
    }
    result.set(buffer.bytes(), 0, buffer.length());
    return result;
  }
}
