package io.hiveferry.delivery;

import java.util.Locale;

/** Where a run stands. A run that has ended cleanly has no folder, and so no phase. */
enum Phase {
  /** Tasks may write. */
  OPEN,
  /** One process holds the lease, and alone may touch the run's files. */
  PUBLISHING,
  /** The publisher gave up with its journal open. */
  INTERRUPTED,
  /** A later run finished the journal, and no statement has reported that as its success yet. */
  FINISHED,
  /** Only temporary files are left to remove. */
  ENDED;

  String fileName() {
    return "phase-" + name().toLowerCase(Locale.ROOT);
  }
}
