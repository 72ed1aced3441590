package io.hiveferry.hive.function;

import io.hiveferry.error.FerryException;
import io.hiveferry.hive.row.ValueHasher;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.jspecify.annotations.Nullable;

/** {@code ferry_md5(value [, salt])}. */
@Description(
    name = "ferry_md5",
    value =
        "_FUNC_(value [, salt]) - The salted MD5 that an export writes for a sensitive column; NULL"
            + " for NULL. The salt is an alias or a file's URL; without it, the site's is used")
public final class Md5Function extends GenericUDF {
  /** Set by the compiler, and sent to the tasks with the plan. */
  private @Nullable String saltGrant;

  private transient @Nullable ValueHasher hasher;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length < 1 || arguments.length > 2) {
      throw new UDFArgumentLengthException("ferry_md5 takes a value and, optionally, a salt.");
    }
    try {
      if (saltGrant == null) {
        saltGrant = GrantedSalt.grant(arguments.length == 2 ? reference(arguments[1]) : null);
      }
      hasher = ValueHasher.md5(arguments[0], GrantedSalt.redeem(saltGrant));
    } catch (FerryException | IOException e) {
      UDFArgumentException failure = new UDFArgumentException(e.getMessage());
      failure.initCause(e);
      throw failure;
    }
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    return Objects.requireNonNull(hasher).hash(arguments[0].get());
  }

  @Override
  public void copyToNewInstance(Object copy) throws UDFArgumentException {
    super.copyToNewInstance(copy);
    ((Md5Function) copy).saltGrant = saltGrant;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("ferry_md5", children);
  }

  private static String reference(ObjectInspector salt) throws UDFArgumentException {
    Object text =
        salt instanceof ConstantObjectInspector && salt instanceof StringObjectInspector
            ? ((ConstantObjectInspector) salt).getWritableConstantValue()
            : null;
    if (text == null) {
      throw new UDFArgumentException(
          "The salt of ferry_md5 must be a constant string: an alias, or a file's URL.");
    }
    return text.toString().trim();
  }
}
