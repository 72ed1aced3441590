package io.hiveferry.sandbox.hive.child;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Hive session, however this version of Hive is entered. */
interface Session {
  Statement createStatement() throws Exception;

  void close() throws Exception;

  /** Runs once. Only {@link #cancel} is called while another method is running. */
  interface Statement {
    /** Waits for the statement to end, and returns its column names. */
    List<String> execute(String sql) throws Exception;

    /** Appends the values of the next row, or returns false after the last. */
    boolean readRow(List<@Nullable String> values) throws Exception;

    void cancel() throws Exception;

    void close() throws Exception;
  }
}
