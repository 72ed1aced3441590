package io.hiveferry.store.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** One request of SFTP version 3 (draft-ietf-secsh-filexfer-02), being put together. */
final class Request {
  static final int INIT = 1;
  static final int OPEN = 3;
  static final int CLOSE = 4;
  static final int READ = 5;
  static final int WRITE = 6;
  static final int LSTAT = 7;
  static final int OPENDIR = 11;
  static final int READDIR = 12;
  static final int REMOVE = 13;
  static final int MKDIR = 14;
  static final int RMDIR = 15;
  static final int STAT = 17;
  static final int RENAME = 18;
  static final int EXTENDED = 200;

  private static final int HEADER_BYTES = 9;

  private final int type;
  private ByteBuffer fields = ByteBuffer.allocate(128);
  private ByteBuffer data = ByteBuffer.allocate(0);

  Request(int type) {
    this.type = type;
    fields.position(HEADER_BYTES);
  }

  Request int32(int value) {
    roomFor(Integer.BYTES).putInt(value);
    return this;
  }

  Request int64(long value) {
    roomFor(Long.BYTES).putLong(value);
    return this;
  }

  Request string(String value) {
    return string(value.getBytes(UTF_8));
  }

  Request string(byte[] value) {
    int32(value.length).roomFor(value.length).put(value);
    return this;
  }

  /** Attributes that ask for nothing, so the server applies its own mode and times. */
  Request noAttributes() {
    return int32(0);
  }

  /** The last field, which is not copied. */
  Request data(byte[] bytes, int offset, int length) {
    data = ByteBuffer.wrap(bytes, offset, length);
    return int32(length);
  }

  @SuppressWarnings("ByteBufferBackingArray") // Both buffers begin where their arrays do.
  void writeTo(OutputStream out, int id) throws IOException {
    int length = fields.position() + data.remaining() - Integer.BYTES;
    fields.putInt(0, length).put(4, (byte) type).putInt(5, id);
    out.write(fields.array(), 0, fields.position());
    out.write(data.array(), data.position(), data.remaining());
  }

  private ByteBuffer roomFor(int bytes) {
    if (fields.remaining() < bytes) {
      fields.flip();
      fields = ByteBuffer.allocate(2 * fields.capacity() + bytes).put(fields);
    }
    return fields;
  }
}
