package io.hiveferry.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Aligned columns under a header. A long result comes in pages, which bounds the memory. */
final class TablePrinter implements RowPrinter {
  private static final int PAGE_ROWS = 1000;
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

  private final Lines lines;
  private final List<String> header;
  private final List<List<String>> page = new ArrayList<>();

  TablePrinter(Writer out, List<String> columns) {
    lines = new Lines(out);
    header = columns.stream().map(TablePrinter::visible).toList();
  }

  @Override
  public void print(List<@Nullable String> row) {
    if (page.size() == PAGE_ROWS) {
      finish();
    }
    page.add(row.stream().map(TablePrinter::visible).toList());
  }

  @Override
  public void finish() {
    int[] widths = header.stream().mapToInt(TablePrinter::width).toArray();
    for (List<String> row : page) {
      Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column))));
    }
    String rule = IntStream.of(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+"));
    lines.write(rule);
    lines.write(aligned(header, widths));
    lines.write(rule);
    page.forEach(row -> lines.write(aligned(row, widths)));
    lines.write(rule);
    lines.flush();
    page.clear();
  }

  private static String aligned(List<String> row, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - width(row.get(i))))
        .collect(joining(" | ", "| ", " |"));
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  /** A value must not break the table, or give orders to the terminal. */
  private static String visible(@Nullable String value) {
    if (value == null) {
      return Lines.NULL;
    }
    return CONTROL_CHARACTER
        .matcher(value)
        .replaceAll(found -> Matcher.quoteReplacement(StringEscapeUtils.escapeJava(found.group())));
  }
}
