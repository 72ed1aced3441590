package io.hiveferry.warehouse;

import java.util.Locale;
import java.util.regex.Pattern;

/** The name of a Hive table, with or without its database. */
public final class TableName {
  private static final Pattern NAME = Pattern.compile("(\\w+\\.)?\\w+");

  private final String text;

  private TableName(String text) {
    this.text = text;
  }

  public static TableName parse(String typed) {
    String text = typed.trim().replace("`", "").toLowerCase(Locale.ROOT);
    if (!NAME.matcher(text).matches()) {
      throw new IllegalArgumentException("must be table or database.table, not '" + typed + "'");
    }
    return new TableName(text);
  }

  String sql() {
    return "`" + text.replace(".", "`.`") + "`";
  }

  @Override
  public String toString() {
    return text;
  }
}
