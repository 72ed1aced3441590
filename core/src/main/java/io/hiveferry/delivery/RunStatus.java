package io.hiveferry.delivery;

import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;

/** One look at a run's folder. */
final class RunStatus {
  private final Phase phase;
  private final String phaseFile;
  private final long lastWriteMillis;

  private RunStatus(Phase phase, String phaseFile, long lastWriteMillis) {
    this.phase = phase;
    this.phaseFile = phaseFile;
    this.lastWriteMillis = lastWriteMillis;
  }

  /** Empty if the run is being opened or deleted, or is gone. */
  static Optional<RunStatus> of(RunFolder folder) {
    Phase phase = null;
    String phaseFile = "";
    long lastWrite = 0;
    for (FileStatus file : folder.list()) {
      lastWrite = Math.max(lastWrite, file.getModificationTime());
      for (Phase candidate : Phase.values()) {
        if (file.getPath().getName().startsWith(candidate.fileName())) {
          phase = candidate;
          phaseFile = file.getPath().getName();
        }
      }
    }
    return phase == null
        ? Optional.empty()
        : Optional.of(new RunStatus(phase, phaseFile, lastWrite));
  }

  Phase phase() {
    return phase;
  }

  /** While publishing, the name also tells who holds the lease. */
  String phaseFile() {
    return phaseFile;
  }

  boolean silentFor(Duration limit) {
    return System.currentTimeMillis() - lastWriteMillis > limit.toMillis();
  }
}
