package io.hiveferry.sandbox.hive;

/** Keeps text as text in HiveQL. */
public final class Sql {
  private Sql() {}

  public static String literal(Object value) {
    return "'" + escape(value) + "'";
  }

  /** What stands between the quotes of a literal. Hive would expand an unescaped {@code ${x}}. */
  public static String escape(Object value) {
    return value
        .toString()
        .replace("\\", "\\\\")
        .replace("'", "\\'")
        .replace("${", "$\\{")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }

  public static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
