package io.hiveferry.store;

import io.hiveferry.error.FerryException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;

/** A file being read. The end of the stream is the end of the file, never a broken connection. */
public abstract class Download extends InputStream {
  /** Reads a stream, and has each of its failures explained. */
  public static Download of(InputStream in, Function<IOException, FerryException> explain) {
    return new Download() {
      @Override
      public int read(byte[] bytes, int offset, int length) {
        try {
          return in.read(bytes, offset, length);
        } catch (IOException e) {
          throw explain.apply(e);
        }
      }

      @Override
      public void close() {
        IOUtils.closeQuietly(in);
      }
    };
  }

  @Override
  public final int read() {
    byte[] one = new byte[1];
    return fill(one) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public abstract int read(byte[] bytes, int offset, int length);

  /** Returns how many bytes it read: fewer than fit only at the end of the file. */
  public final int fill(byte[] bytes) {
    int filled = 0;
    while (filled < bytes.length) {
      int count = read(bytes, filled, bytes.length - filled);
      if (count < 0) {
        break;
      }
      filled += count;
    }
    return filled;
  }

  @Override
  public abstract void close();
}
