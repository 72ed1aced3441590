package io.hiveferry.store;

import java.io.OutputStream;

/**
 * A file being written. It is complete only when {@link #close} returns normally. Write in large
 * pieces; a flush does nothing, since it would wait for a round trip.
 */
public abstract class Upload extends OutputStream {
  @Override
  public final void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public final void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public abstract void write(byte[] bytes, int offset, int length);

  @Override
  public abstract void close();
}
