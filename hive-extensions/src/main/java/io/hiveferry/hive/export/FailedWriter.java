package io.hiveferry.hive.export;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.io.Writable;

/**
 * Reports a writer's failure to Hive. When an exception interrupts a row, Hive logs the row or its
 * whole batch, clear values and all. An error passes those handlers by, and still fails the task.
 */
final class FailedWriter implements FileSinkOperator.RecordWriter {
  private final Exception failure;
  private final boolean hidesRows;

  FailedWriter(Exception failure, boolean hidesRows) {
    this.failure = failure;
    this.hidesRows = hidesRows;
  }

  @Override
  public void write(Writable row) throws IOException {
    if (hidesRows) {
      throw new ExportFailure(failure);
    }
    close(false);
  }

  @Override
  public void close(boolean abort) throws IOException {
    if (!abort) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  private static final class ExportFailure extends Error {
    private static final long serialVersionUID = 1L;

    ExportFailure(Exception cause) {
      super(cause.getMessage(), cause);
    }
  }
}
