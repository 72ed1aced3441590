package io.hiveferry.store.sftp;

import io.hiveferry.store.Parallel;
import io.hiveferry.store.Upload;
import java.util.List;

/** Deals blocks out to the handles of one file: one, or several on channels of their own. */
final class SftpUpload extends Upload {
  private final List<SftpFile> stripes;
  private final int blockBytes;
  private long position;
  private int turn;
  private boolean closed;

  SftpUpload(List<SftpFile> stripes, int blockBytes, long position) {
    this.stripes = stripes;
    this.blockBytes = blockBytes;
    this.position = position;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; done += blockBytes) {
      int part = Math.min(blockBytes, length - done);
      stripes.get(turn).write(position, bytes, offset + done, part);
      turn = (turn + 1) % stripes.size();
      position += part;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      Parallel.forEach(stripes, stripes.size(), SftpFile::close);
    }
  }
}
