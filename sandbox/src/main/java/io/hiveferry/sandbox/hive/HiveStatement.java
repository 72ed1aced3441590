package io.hiveferry.sandbox.hive;

import io.hiveferry.sandbox.hive.child.Message.Kind;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One statement and its rows. Another thread may cancel it while it runs. */
public final class HiveStatement implements AutoCloseable {
  private final HiveProcess process;
  private final String name;
  private List<String> columns = List.of();

  HiveStatement(HiveProcess process, String session) {
    this.process = process;
    this.name = process.newName();
    process.call(Kind.CREATE_STATEMENT, session, name);
  }

  /** Waits until Hive has run the statement, or throws {@link HiveFailure}. */
  public void execute(String sql) {
    List<@Nullable String> names = process.call(Kind.EXECUTE, name, sql).fields();
    columns = names.stream().map(Objects::requireNonNull).toList();
  }

  /** Empty for a statement that returns no rows. */
  public List<String> columns() {
    return columns;
  }

  /** Streams the rows in bounded memory. Values are as JDBC's getString gives them. */
  public void forEachRow(Consumer<List<@Nullable String>> action) {
    while (true) {
      List<@Nullable String> values = process.call(Kind.FETCH, name).fields();
      if (values.isEmpty()) {
        return;
      }
      for (int start = 0; start < values.size(); start += columns.size()) {
        action.accept(values.subList(start, start + columns.size()));
      }
    }
  }

  /** Tez cannot stop local tasks, so there this waits for them; the statement then fails. */
  public void cancel() {
    process.call(Kind.CANCEL, name);
  }

  @Override
  public void close() {
    if (process.isRunning()) {
      process.call(Kind.CLOSE_STATEMENT, name);
    }
  }
}
