package io.hiveferry.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.Writer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows as Hive's own command line prints them: no header, and no quoting. */
final class TabSeparatedPrinter implements RowPrinter {
  private final Lines lines;

  TabSeparatedPrinter(Writer out) {
    lines = new Lines(out);
  }

  @Override
  public void print(List<@Nullable String> row) {
    lines.write(
        row.stream().map(value -> Objects.toString(value, Lines.NULL)).collect(joining("\t")));
  }

  @Override
  public void finish() {
    lines.flush();
  }
}
