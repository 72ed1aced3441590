package io.hiveferry.sandbox.hive;

import io.hiveferry.sandbox.hive.child.Message.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Hive session, with its own settings, variables and added jars. Statements come one at a time,
 * with no semicolon. One that fails throws {@link HiveFailure}; if the process has died, {@link
 * java.io.UncheckedIOException}.
 */
public final class HiveSession implements AutoCloseable {
  private final HiveProcess process;
  private final String name;

  HiveSession(HiveProcess process, String url, String user) {
    this.process = process;
    this.name = process.newName();
    process.call(Kind.OPEN_SESSION, name, url, user);
  }

  /** For rows that are to be streamed, or a statement that may be cancelled. */
  public HiveStatement createStatement() {
    return new HiveStatement(process, name);
  }

  /** Runs statements in order, for their effect. */
  public void execute(String... statements) {
    for (String sql : statements) {
      try (HiveStatement statement = createStatement()) {
        statement.execute(sql);
      }
    }
  }

  /** All rows of a result that is small enough to hold. */
  public List<List<@Nullable String>> query(String sql) {
    try (HiveStatement statement = createStatement()) {
      statement.execute(sql);
      List<List<@Nullable String>> rows = new ArrayList<>();
      statement.forEachRow(rows::add);
      return rows;
    }
  }

  @Override
  public void close() {
    if (process.isRunning()) {
      process.call(Kind.CLOSE_SESSION, name);
    }
  }
}
