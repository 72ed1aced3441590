package io.hiveferry.testing.probe;

import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

/** {@code job_configuration()} returns every setting of the task that calls it, one a line. */
@UDFType(deterministic = false)
@SuppressWarnings("deprecation") // Every version of Hive still runs this, the simplest kind.
public final class JobConfigurationFunction extends UDF {
  public String evaluate() {
    StringBuilder settings = new StringBuilder();
    MapredContext.get().getJobConf().forEach(setting -> settings.append(setting).append('\n'));
    return settings.toString();
  }
}
