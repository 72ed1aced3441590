package io.hiveferry.hive.export;

import io.hiveferry.delivery.StagedFile;
import io.hiveferry.format.ByteSlice;
import io.hiveferry.hive.row.RowEncoder;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.io.Writable;

/** Writes one file's rows, and offers the file to the engine's commit. */
final class ChunkWriter implements FileSinkOperator.RecordWriter {
  private final StagedFile file;
  private final RowEncoder encoder;
  private final TaskEngine engine;
  private final boolean hidesRows;
  private boolean closed;

  ChunkWriter(StagedFile file, RowEncoder encoder, TaskEngine engine, boolean hidesRows) {
    this.file = file;
    this.encoder = encoder;
    this.engine = engine;
    this.hidesRows = hidesRows;
  }

  @Override
  public void write(Writable row) throws IOException {
    try {
      ByteSlice line = ((Row) row).encodeWith(encoder);
      file.writeRow(line.bytes(), line.length());
    } catch (IOException | RuntimeException e) {
      abort();
      new FailedWriter(e, hidesRows).write(row);
    }
  }

  /**
   * Hive may call this more than once, and without the abort flag in a task that is failing. The
   * file of such a task loses its slot to the next attempt, or the query fails.
   */
  @Override
  public void close(boolean abort) throws IOException {
    if (abort || closed) {
      abort();
      return;
    }
    try {
      file.finish();
      engine.commitWhenAllowed(file);
      closed = true;
    } finally {
      abort();
    }
  }

  /** Does nothing once the file has been offered. */
  void abort() {
    if (!closed) {
      closed = true;
      file.discard();
    }
  }
}
