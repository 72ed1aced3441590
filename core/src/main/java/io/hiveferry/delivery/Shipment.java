package io.hiveferry.delivery;

import io.hiveferry.codec.Codec;
import io.hiveferry.codec.CompressingStream;
import io.hiveferry.codec.Effort;
import io.hiveferry.connection.Connection;
import io.hiveferry.format.Format;
import io.hiveferry.format.FormatSettings;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * One run of the delivery protocol, as engines drive it: {@link #plan} once, {@link #stage} in each
 * task, {@link #publish} once. The steps may happen on different hosts. Notes are for the user.
 */
public final class Shipment {
  private final Run run;
  private final Connection connection;
  private final Path stateOwner;
  private final Codec codec;
  private final Effort effort;
  private final byte[] header;

  private Shipment(
      Run run, Connection connection, Path stateOwner, Codec codec, Effort effort, byte[] header) {
    this.run = run;
    this.connection = connection;
    this.stateOwner = stateOwner;
    this.codec = codec;
    this.effort = effort;
    this.header = header;
  }

  /**
   * Starts a new run.
   *
   * @param stateOwner a folder on the cluster's file system, under which the state is kept
   * @param header what each file starts with
   */
  public static Shipment of(
      Run.Mode mode,
      FileNames names,
      Settings settings,
      Connection connection,
      Path stateOwner,
      byte[] header) {
    // A shuffle parts neighbouring rows, which costs JSON about 7% in size, and outlasts gzip.
    boolean scattered =
        settings.valueOf(DeliverySettings.CHUNKS) > 1
            && settings.valueOf(FormatSettings.FORMAT) == Format.JSON;
    return new Shipment(
        Run.next(mode, names, settings, connection.timeout()),
        connection,
        stateOwner,
        settings.valueOf(DeliverySettings.CODEC),
        scattered ? Effort.MORE : Effort.USUAL,
        header.clone());
  }

  public static Shipment readFrom(Fields fields) {
    return new Shipment(
        Run.readFrom(fields.within("run")),
        Connection.readFrom(fields.within("connection")),
        new Path(fields.text("state")),
        Codec.valueOf(fields.text("codec")),
        Effort.valueOf(fields.text("effort")),
        fields.findBytes("header").get());
  }

  /** The result holds secrets, so it may travel only in a job's credentials. */
  public void writeTo(Fields fields) {
    run.writeTo(fields.within("run"));
    connection.writeTo(fields.within("connection"));
    fields
        .put("state", stateOwner)
        .put("codec", codec)
        .put("effort", effort)
        .putBytes("header", header);
  }

  public String runId() {
    return run.id().toString();
  }

  public boolean hasFixedChunks() {
    return run.chunks() != DeliverySettings.AUTO;
  }

  public void plan(Configuration configuration, Consumer<String> notes) {
    try (Store store = connection.open(configuration)) {
      new Planner(store, connection.location(), state(configuration), run, notes).plan();
    }
  }

  public StagedFile stage(Configuration configuration, TaskSlot slot) throws IOException {
    return new StagedFile(this, configuration, slot);
  }

  /** Publishes the files of the stages whose names start as given. */
  public void publish(Configuration configuration, String stages, Consumer<String> notes)
      throws IOException {
    StateFolder state = state(configuration);
    List<Marker> markers = markersOf(state, stages);
    if (markers.isEmpty() && !hasFixedChunks()) {
      // A source with no files gets no tasks, and the receiver still expects a delivery.
      stageEmptyFile(configuration, new TaskSlot(stages, 0, 1, 0));
      markers = markersOf(state, stages);
    }
    try (Store store = connection.open(configuration)) {
      new Publisher(store, connection.location(), state, run, notes)
          .publish(new Roll(run, markers));
    }
  }

  /** Removes the files of tasks whose job has failed, unless publishing has begun. */
  public void discardStaged(Configuration configuration) {
    if (state(configuration).run(run.id()).has(Phase.OPEN.fileName())) {
      try (Store store = connection.openWithoutRetries(configuration)) {
        run.hiddenNames().sweep(store);
      }
    }
  }

  Run run() {
    return run;
  }

  Connection connection() {
    return connection;
  }

  CompressingStream compress(OutputStream sink) {
    return codec.open(sink, effort);
  }

  byte[] header() {
    return header;
  }

  StateFolder state(Configuration configuration) {
    return new StateFolder(stateOwner, connection.identity(), configuration);
  }

  private List<Marker> markersOf(StateFolder state, String stages) {
    List<Marker> markers = state.run(run.id()).markers();
    markers.removeIf(marker -> !marker.slot().stage().startsWith(stages));
    return markers;
  }

  private void stageEmptyFile(Configuration configuration, TaskSlot slot) throws IOException {
    StagedFile file = stage(configuration, slot);
    try {
      file.finish();
      file.commit();
    } catch (IOException | RuntimeException e) {
      file.discard();
      throw e;
    }
  }
}
