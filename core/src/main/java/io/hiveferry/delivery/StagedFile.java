package io.hiveferry.delivery;

import io.hiveferry.codec.CompressingStream;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.store.Store;
import io.hiveferry.store.Upload;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One task attempt's file, streamed to the target under a hidden name. */
public final class StagedFile {
  private static final Logger LOG = LoggerFactory.getLogger(StagedFile.class);

  private final Shipment shipment;
  private final Configuration configuration;
  private final TaskSlot slot;
  private final RunFolder folder;
  private final String name;
  private final Store store;
  private final Sink sink = new Sink();
  private final CompressingStream out;
  private final RowTally rows = new RowTally();
  private boolean discarded;

  StagedFile(Shipment shipment, Configuration configuration, TaskSlot slot) throws IOException {
    this.shipment = shipment;
    this.configuration = configuration;
    this.slot = slot;
    this.folder = shipment.state(configuration).run(shipment.run().id());
    requireOpenRun();
    repeatAnyRefusal();
    this.name = shipment.run().hiddenNames().fresh();
    this.store = shipment.connection().open(configuration);
    this.out = shipment.compress(sink);
    out.write(shipment.header());
  }

  /** Lets a later run see at once that this one's query is over, when the folder is gone. */
  public void watch(Path queryFolder) {
    folder.watch(queryFolder);
  }

  public void writeRow(byte[] row, int length) throws IOException {
    rows.add(row, length);
    try {
      out.write(row, 0, length);
    } catch (FerryException e) {
      throw noted(e);
    }
  }

  /** Returns when the server has taken the whole file. */
  public void finish() throws IOException {
    try {
      out.close();
      sink.close();
    } catch (FerryException e) {
      throw noted(e);
    }
    store.close();
  }

  /** Makes this the file of its slot. Only an attempt that the engine lets commit may call it. */
  public void commit() {
    requireOpenRun();
    folder.mark(new Marker(slot, name, sink.bytes, rows));
  }

  /** Stops the transfer and removes the file, as far as that can be done. Never fails. */
  public void discard() {
    if (discarded) {
      return;
    }
    discarded = true;
    // An engine stops a task by interrupting it, which would also stop the clean-up.
    boolean interrupted = Thread.interrupted();
    store.close();
    out.abort();
    try (Store cleaner = shipment.connection().openWithoutRetries(configuration)) {
      if (sink.upload != null) {
        cleaner.delete(name);
      }
    } catch (RuntimeException e) {
      LOG.warn("{} stays until a later run removes it", name, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void requireOpenRun() {
    if (!folder.has(Phase.OPEN.fileName())) {
      throw shipment.run().isOver();
    }
  }

  /** The engine retries a failed task, but a server that has said no must not be asked again. */
  private FerryException noted(FerryException failure) {
    try {
      if (failure.code().kind() == ErrorCode.Kind.REFUSAL && folder.has(Phase.OPEN.fileName())) {
        folder.writeIfAbsent(
            RunFolder.REFUSAL,
            Fields.create()
                .put("code", failure.code())
                .put("problem", failure.problem())
                .put("remedy", failure.remedy()));
      }
    } catch (FerryException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }

  private void repeatAnyRefusal() {
    Optional<Fields> noted = folder.read(RunFolder.REFUSAL);
    if (noted.isPresent()) {
      Fields refusal = noted.get();
      throw new FerryException(
          ErrorCode.valueOf(refusal.text("code")), refusal.text("problem"), refusal.text("remedy"));
    }
  }

  /** Connects at the first write, which happens in the background while rows are encoded. */
  private final class Sink extends Upload {
    private volatile @Nullable Upload upload;
    private long bytes;

    @Override
    public void write(byte[] block, int offset, int length) {
      upload().write(block, offset, length);
      bytes += length;
    }

    @Override
    public void close() {
      upload().close();
    }

    private Upload upload() {
      Upload current = upload;
      if (current == null) {
        current = store.create(name);
        upload = current;
        // A slow twin may get here after the publisher has swept.
        requireOpenRun();
      }
      return current;
    }
  }
}
