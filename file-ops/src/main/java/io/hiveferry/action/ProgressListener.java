package io.hiveferry.action;

/** Hears how an action is getting on. Calls come from any thread, but one at a time. */
public interface ProgressListener {
  /** A line for the user, such as what an operation did, or in a dry run would do. */
  default void note(String text) {}

  /** How far the current operation is. Called at most ten times a second, and at its end. */
  default void advanced(long files, long totalFiles, long bytes, long totalBytes) {}
}
