package io.hiveferry.hive.export;

import static io.hiveferry.error.ErrorCode.UNSUPPORTED_ENGINE;

import io.hiveferry.error.FerryException;
import io.hiveferry.hive.Query;
import io.hiveferry.hive.table.ExportTable;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hive.common.util.HiveVersionInfo;

/** Refuses what an engine would run to the end, and get wrong. */
final class EngineLimits {
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");
  private static final Pattern FINAL_LIMIT =
      Pattern.compile("(?i)\\blimit\\s+\\d+(\\s*(,|offset)\\s*\\d+)?(\\s|--[^\\n]*+)*+$");

  private EngineLimits() {}

  static void check(ExportTable table, Configuration query) {
    if (!Query.runsOnMapReduce(query)) {
      return;
    }
    if (table.skipsShuffle()) {
      refuseSplitJobs(query);
    }
    // The limit forces a further job, whose sort shuffles rows that have no key.
    String text = Query.text(query);
    if (table.keepsQueryOrder()
        && ORDER_BY.matcher(text).find()
        && FINAL_LIMIT.matcher(text).find()) {
      throw new FerryException(
          UNSUPPORTED_ENGINE,
          "MapReduce loses the order of ORDER BY ... LIMIT on the way to a single chunk",
          "Set ferry.chunks to auto, which gives this query one file in order, or use Tez.");
    }
  }

  /** Spark SQL brings Hive 2's classes, and leaves the engine at their default. */
  static void requireCommittingEngine(Configuration configuration) {
    String engine = Query.engine(configuration);
    if (HiveVersionInfo.getVersion().matches("[012]\\..*")
        || configuration.get("spark.app.id") != null) {
      engine = "Spark or Hive " + HiveVersionInfo.getVersion();
    }
    if (!engine.equals("tez") && !engine.equals("mr")) {
      throw new FerryException(
          UNSUPPORTED_ENGINE,
          "the engine " + engine + " never tells that a job has succeeded, so nothing would arrive",
          "Run the INSERT in Hive 3.1 or later, with hive.execution.engine set to tez or mr.");
    }
  }

  /** Each MapReduce job publishes by itself, so only one may write to the table. */
  private static void refuseSplitJobs(Configuration query) {
    for (String key : new String[] {"hive.optimize.union.remove", "hive.optimize.skewjoin"}) {
      if (query.getBoolean(key, false)) {
        throw new FerryException(
            UNSUPPORTED_ENGINE,
            "on MapReduce, " + key + " may split an export with chunks=auto into several jobs",
            "Run SET " + key + "=false first, or give ferry.chunks a number.");
      }
    }
  }
}
