package io.hiveferry.testing.spark;

import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement of Spark SQL, on the tables of Hive's metastore. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] statements) {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "localhost")
            .enableHiveSupport()
            .getOrCreate()) {
      for (String sql : statements) {
        spark.sql(sql).show();
      }
    }
  }
}
