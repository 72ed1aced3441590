package io.hiveferry.bench;

import static java.util.stream.Collectors.joining;

import io.hiveferry.sandbox.hive.HiveSession;
import java.util.List;
import java.util.Locale;

/** One line of the benchmark: a source, a format, and a number of chunks or "auto". */
record ExportCase(Source source, Format format, String chunks) {
  enum Format {
    CSV,
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Column(String name, String type) {
    /**
     * Both sides get these as STRING: the stock SerDes would pad a CHAR with spaces, and Hive hands
     * a VARCHAR to any SerDe by way of a Java string.
     */
    boolean isChar() {
      return type.startsWith("char") || type.startsWith("varchar");
    }

    boolean isDecimal() {
      return type.startsWith("decimal");
    }
  }

  /** The key is the column by which the stock way spreads rows over its files. */
  record Source(String database, String table, String key, List<Column> columns, long rows) {
    static Source describe(HiveSession session, String database, String table, String key) {
      String name = database + "." + table;
      return new Source(
          database,
          table,
          key,
          session.query("DESCRIBE " + name).stream()
              .map(row -> new Column(row.get(0), row.get(1)))
              .toList(),
          Long.parseLong(session.query("SELECT count(*) FROM " + name).get(0).get(0)));
    }

    String targetColumns() {
      return columns.stream()
          .map(column -> column.name() + " " + (column.isChar() ? "string" : column.type()))
          .collect(joining(", "));
    }

    String query() {
      return columns.stream()
          .map(column -> column.isChar() ? "CAST(" + column.name() + " AS STRING)" : column.name())
          .collect(joining(", ", "SELECT ", " FROM " + database + "." + table));
    }
  }

  boolean isShuffled() {
    return !chunks.equals("auto");
  }

  @Override
  public String toString() {
    return source.table() + " " + format + " chunks=" + chunks;
  }
}
