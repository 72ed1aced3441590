package io.hiveferry.sandbox.hive.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request to the Hive process, or the reply that carries the same id. */
public final class Message {
  /** What a message means. Each comment gives the fields, then those of the reply. */
  public enum Kind {
    /** Nothing; nothing. */
    START_SERVER,
    /** Session, then a JDBC URL and a user, both empty for the embedded Hive; nothing. */
    OPEN_SESSION,
    /** Session; nothing. */
    CLOSE_SESSION,
    /** Session, statement; nothing. From here on the statement can be cancelled. */
    CREATE_STATEMENT,
    /** Statement, SQL; the column names. */
    EXECUTE,
    /** Statement; the values of some whole rows, or nothing after the last row. */
    FETCH,
    /** Statement; nothing. */
    CANCEL,
    /** Statement; nothing. */
    CLOSE_STATEMENT,
    /** The reply to a request that succeeded. */
    DONE,
    /** The reply to a request that failed: Hive's message. */
    FAILED
  }

  private static final int NULL_LENGTH = -1;

  private final long id;
  private final Kind kind;
  private final List<@Nullable String> fields;

  public Message(long id, Kind kind, List<@Nullable String> fields) {
    this.id = id;
    this.kind = kind;
    this.fields = fields;
  }

  public long id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  public List<@Nullable String> fields() {
    return fields;
  }

  /** A field that is never null. */
  public String field(int index) {
    return Objects.requireNonNull(fields.get(index));
  }

  /** Throws {@link java.io.EOFException} once the other process has gone. */
  public static Message readFrom(DataInputStream in) throws IOException {
    long id = in.readLong();
    Kind kind = Kind.valueOf(in.readUTF());
    int count = in.readInt();
    List<@Nullable String> fields = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      fields.add(readField(in));
    }
    return new Message(id, kind, fields);
  }

  /** Many threads may write to one stream. */
  public void writeTo(DataOutputStream out) throws IOException {
    synchronized (out) {
      out.writeLong(id);
      out.writeUTF(kind.name());
      out.writeInt(fields.size());
      for (String field : fields) {
        writeField(field, out);
      }
      out.flush();
    }
  }

  private static @Nullable String readField(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length == NULL_LENGTH) {
      return null;
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  private static void writeField(@Nullable String field, DataOutputStream out) throws IOException {
    if (field == null) {
      out.writeInt(NULL_LENGTH);
      return;
    }
    byte[] bytes = field.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }
}
