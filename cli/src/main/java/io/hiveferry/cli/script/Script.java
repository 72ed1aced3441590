package io.hiveferry.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Reads SQL text as statements. A byte order mark and the kind of line end make no difference. */
public final class Script {
  private static final int LIMIT_MIB = 16;
  private static final String NOT_UTF_8 = "this is not UTF-8 text. Save the file as UTF-8.";

  private Script() {}

  public static List<Statement> read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw new BadScript("ferry", "cannot read " + e.getMessage() + ". Check the path.", e);
    }
  }

  /** A file of the project's {@code sql} folder. */
  public static List<Statement> bundled(String name) {
    try (InputStream in = Script.class.getResourceAsStream("/io/hiveferry/sql/" + name)) {
      return read("sql/" + name, Objects.requireNonNull(in, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The source names the text in messages. */
  public static List<Statement> parse(String source, String text) {
    return new Splitter(source, text.replaceAll("\r\n?", "\n")).split();
  }

  private static List<Statement> read(String source, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(LIMIT_MIB << 20);
    if (in.read() >= 0) {
      throw new BadScript(
          source, "a script may have " + LIMIT_MIB + " MiB. Split it, or use LOAD DATA for rows.");
    }
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new BadScript(source, NOT_UTF_8, e);
    }
    // UTF-16 with no byte order mark is valid UTF-8, in which every other character is NUL.
    if (text.indexOf('\0') >= 0) {
      throw new BadScript(source, NOT_UTF_8);
    }
    return parse(source, text);
  }
}
