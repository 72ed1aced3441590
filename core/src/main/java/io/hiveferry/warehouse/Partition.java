package io.hiveferry.warehouse;

import io.hiveferry.store.Location;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The values of a table's partition columns. With none, it stands for the table itself. */
public final class Partition {
  public static final Partition NONE = new Partition(Collections.emptyMap());

  private static final Pattern PAIR =
      Pattern.compile(
          "\\G\\s*`?(\\w+)`?\\s*=\\s*(?:'([^']*)'|\"([^\"]*)\"|([^,]*?))\\s*(?:,(?!$)|$)");

  /** What Hive writes as %XX in the name of a partition's folder. */
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^";

  private final Map<String, String> values;

  private Partition(Map<String, String> values) {
    this.values = values;
  }

  public static Partition parse(String text) {
    Map<String, String> values = new LinkedHashMap<>();
    Matcher pair = PAIR.matcher(Location.requireOneLine(text));
    int end = 0;
    while (pair.find()) {
      String column = pair.group(1).toLowerCase(Locale.ROOT);
      String value = pair.group(pair.group(2) != null ? 2 : pair.group(3) != null ? 3 : 4);
      if (values.put(column, requireSayable(column, value)) != null) {
        throw new IllegalArgumentException("names " + column + " twice");
      }
      end = pair.end();
    }
    if (values.isEmpty() || end < text.length()) {
      throw new IllegalArgumentException(
          "must be like day=2027-01-01,country=gb, not '" + text + "'");
    }
    return new Partition(values);
  }

  boolean isNone() {
    return values.isEmpty();
  }

  Set<String> columns() {
    return values.keySet();
  }

  /** The clause that follows a table's name, with its leading space. */
  String sql() {
    return isNone()
        ? ""
        : values.entrySet().stream()
            .map(each -> "`" + each.getKey() + "`=" + quoted(each.getValue()))
            .collect(Collectors.joining(", ", " PARTITION (", ")"));
  }

  /** The path below the table's folder that Hive itself would choose. */
  String path(List<String> columnOrder) {
    StringBuilder path = new StringBuilder();
    for (String column : columnOrder) {
      path.append('/').append(column).append('=');
      String value = values.getOrDefault(column, "");
      for (int i = 0; i < value.length(); i++) {
        char c = value.charAt(i);
        path.append(ESCAPED.indexOf(c) < 0 ? String.valueOf(c) : String.format("%%%02X", (int) c));
      }
    }
    return path.toString();
  }

  /** Hive takes the quotes off a partition's value and reads no escapes in it. */
  private static String quoted(String value) {
    return value.contains("'") ? '"' + value + '"' : "'" + value + "'";
  }

  private static String requireSayable(String column, String value) {
    if (value.isEmpty()) {
      throw new IllegalArgumentException("has no value for " + column);
    }
    if (value.contains("\\")
        || value.contains("${")
        || (value.contains("'") && value.contains("\""))) {
      throw new IllegalArgumentException(
          "cannot pass Hive a backslash, ${ or both kinds of quote, as in the value of " + column);
    }
    return value;
  }
}
