package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.DELIVERY_INCOMPLETE;
import static io.hiveferry.error.ErrorCode.STATE_UNUSABLE;

import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Settings;
import java.time.Duration;

/** What one execution of a statement is to deliver. It holds no secret. */
public final class Run {
  /** What happens to files that the delivery already has. */
  public enum Mode {
    ADD,
    OVERWRITE
  }

  private final RunId id;
  private final Mode mode;
  private final FileNames names;
  private final int chunks;
  private final Duration lease;
  private final Duration timeout;

  private Run(RunId id, Mode mode, FileNames names, int chunks, Duration lease, Duration timeout) {
    this.id = id;
    this.mode = mode;
    this.names = names;
    this.chunks = chunks;
    this.lease = lease;
    this.timeout = timeout;
  }

  static Run next(Mode mode, FileNames names, Settings settings, Duration timeout) {
    return new Run(
        RunId.next(),
        mode,
        names,
        settings.valueOf(DeliverySettings.CHUNKS),
        settings.valueOf(DeliverySettings.LEASE),
        timeout);
  }

  static Run readFrom(Fields fields) {
    return new Run(
        RunId.parse(fields.text("id"))
            .orElseThrow(() -> new FerryException(STATE_UNUSABLE, "a run's id is damaged")),
        Mode.valueOf(fields.text("mode")),
        FileNames.readFrom(fields),
        (int) fields.number("chunks"),
        Duration.ofMillis(fields.number("lease")),
        Duration.ofMillis(fields.number("timeout")));
  }

  void writeTo(Fields fields) {
    fields
        .put("id", id)
        .put("mode", mode)
        .put("chunks", chunks)
        .put("lease", lease.toMillis())
        .put("timeout", timeout.toMillis());
    names.writeTo(fields);
  }

  RunId id() {
    return id;
  }

  boolean overwrites() {
    return mode == Mode.OVERWRITE;
  }

  FileNames names() {
    return names;
  }

  HiddenNames hiddenNames() {
    return new HiddenNames(id);
  }

  int chunks() {
    return chunks;
  }

  /** How long the tasks may be silent. */
  Duration lease() {
    return lease;
  }

  /** How long the publisher may be silent. */
  Duration timeout() {
    return timeout;
  }

  FerryException isOver() {
    return new FerryException(
        DELIVERY_INCOMPLETE,
        "run " + id + " is over: its statement ended, or finished no file for ferry.lease");
  }

  boolean sharesDeliveryWith(Run other) {
    return names.key().equals(other.names.key());
  }
}
