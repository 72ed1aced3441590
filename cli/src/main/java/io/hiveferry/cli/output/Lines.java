package io.hiveferry.cli.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Writes lines of a result, and says what could not be written. */
final class Lines {
  static final String NULL = "NULL";

  private final Writer out;

  Lines(Writer out) {
    this.out = out;
  }

  void write(String line) {
    try {
      out.append(line).append('\n');
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException("cannot write the result: " + cause.getMessage(), cause);
  }
}
