package io.hiveferry.cli.script;

/** One statement, with no comments or semicolon, and the line of its source on which it starts. */
public record Statement(String source, int line, String sql) {
  public String place() {
    return source + ":" + line;
  }
}
