package io.hiveferry.hive.export;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** An INSERT between its plan and its end, as HiveServer2 holds it. */
public final class PlannedExport {
  private final Ticket ticket;
  private final long plannedAt;
  private volatile boolean reachedJob;

  PlannedExport(Ticket ticket, long plannedAt) {
    this.ticket = ticket;
    this.plannedAt = plannedAt;
  }

  public void publish(Configuration configuration, Consumer<String> notes) throws IOException {
    // Otherwise the lack of markers would pass for a query with no rows.
    if (!reachedJob) {
      throw new FerryException(
          ErrorCode.UNSUPPORTED_ENGINE, "Hive asked to publish before it had run the writing job");
    }
    ticket.shipment().publish(configuration, "", notes);
  }

  boolean wasPlannedAfter(long moment) {
    return plannedAt > moment;
  }

  /** Returns the run's id. */
  String addTo(JobConf job) {
    ticket.addTo(job);
    reachedJob = true;
    return ticket.shipment().runId();
  }
}
