package io.hiveferry.hive.row;

import io.hiveferry.format.ByteSlice;
import io.hiveferry.format.NumberText;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Plain digits, with as many after the point as the type declares. */
final class DecimalWriter implements ValueWriter.TextWriter {
  private final PrimitiveObjectInspector inspector;
  private final int mostWholeDigits;
  private final int mostScale;
  private final int declaredScale;
  private final byte[] scratch = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_TO_BYTES];

  DecimalWriter(TypeInfo declared, PrimitiveObjectInspector inspector) {
    this.inspector = inspector;
    mostScale = inspector.scale();
    mostWholeDigits = inspector.precision() - mostScale;
    declaredScale =
        declared instanceof DecimalTypeInfo ? ((DecimalTypeInfo) declared).scale() : mostScale;
  }

  @Override
  public boolean append(Object value, ByteSlice out) {
    // The inspector copies every value to round it to the type, which few values need.
    HiveDecimalWritable decimal =
        (HiveDecimalWritable)
            (fitsType(value) ? value : inspector.getPrimitiveWritableObject(value));
    if (decimal == null || !decimal.isSet()) {
      return false;
    }
    int scale = Math.max(declaredScale, decimal.scale());
    if (wholeDigits(decimal) + scale <= NumberText.LONG_DIGITS) {
      NumberText.appendDecimal(decimal.serialize64(scale), scale, out);
    } else {
      int start = decimal.toFormatBytes(scale, scratch);
      out.append(scratch, start, scratch.length - start);
    }
    return true;
  }

  private boolean fitsType(Object value) {
    if (!(value instanceof HiveDecimalWritable)) {
      return false;
    }
    HiveDecimalWritable decimal = (HiveDecimalWritable) value;
    return decimal.isSet()
        && decimal.scale() <= mostScale
        && wholeDigits(decimal) <= mostWholeDigits;
  }

  private static int wholeDigits(HiveDecimalWritable decimal) {
    return decimal.precision() - decimal.scale();
  }
}
