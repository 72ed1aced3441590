package io.hiveferry.cli.output;

import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints one result. A failed write throws {@link java.io.UncheckedIOException}. */
public interface RowPrinter {
  /** A table for a person at a terminal, and tab-separated rows for anything else. */
  static RowPrinter toStandardOutput(Writer out, List<String> columns) {
    // The ferry script sets this, since Java cannot ask about standard output alone.
    return Boolean.getBoolean("ferry.terminal")
        ? new TablePrinter(out, columns)
        : new TabSeparatedPrinter(out);
  }

  void print(List<@Nullable String> row);

  void finish();
}
