package io.hiveferry.format;

import io.hiveferry.setting.Setting;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The keys that shape a row. */
public final class FormatSettings {
  public static final Setting<Format> FORMAT =
      Setting.oneOf("format", Format.values())
          .describedAs("`csv`, or `json` for one object a line.")
          .defaultsTo("csv");

  public static final Setting<String> DELIMITER =
      Setting.of("delimiter", FormatSettings::parseDelimiter)
          .describedAs("The one character between CSV fields; `tab` or `\\t` is a tab.")
          .defaultsTo("tab");

  public static final Setting<Boolean> HEADER =
      Setting.flag("header")
          .describedAs("Whether each CSV file starts with a line of column names.")
          .defaultsTo("true");

  public static final List<Setting<?>> ALL =
      Collections.unmodifiableList(Arrays.asList(FORMAT, DELIMITER, HEADER));

  private static final int BYTE_ORDER_MARK = 0xfeff;

  private FormatSettings() {}

  private static String parseDelimiter(String text) {
    if (text.trim().equalsIgnoreCase("tab") || text.trim().equals("\\t")) {
      return "\t";
    }
    if (text.codePointCount(0, text.length()) != 1
        || Character.getType(text.codePointAt(0)) == Character.SURROGATE) {
      throw new IllegalArgumentException("must be one character or 'tab', not '" + text + "'");
    }
    if ("\"\r\n".contains(text) || text.charAt(0) == BYTE_ORDER_MARK) {
      throw new IllegalArgumentException(
          "must not be a double quote, a line break or a byte order mark");
    }
    return text;
  }
}
