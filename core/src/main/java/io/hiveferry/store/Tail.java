package io.hiveferry.store;

import java.util.ArrayDeque;
import java.util.Deque;

/** The last bytes of a stream. Memory is taken a page at a time, so a small file stays cheap. */
final class Tail {
  private static final int PAGE_BYTES = 128 << 10;

  private final int mostPages;
  private final Deque<byte[]> pages = new ArrayDeque<>();
  private long start;
  private long end;

  Tail(int capacity) {
    this.mostPages = capacity / PAGE_BYTES;
  }

  /** The stream offset of the first byte that is still held. */
  long start() {
    return start;
  }

  long end() {
    return end;
  }

  void add(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      int used = (int) (end % PAGE_BYTES);
      if (used == 0) {
        addPage();
      }
      int part = Math.min(length - done, PAGE_BYTES - used);
      System.arraycopy(bytes, offset + done, pages.getLast(), used, part);
      done += part;
      end += part;
    }
  }

  void writeTo(Upload upload) {
    long position = start;
    for (byte[] page : pages) {
      upload.write(page, 0, (int) Math.min(PAGE_BYTES, end - position));
      position += PAGE_BYTES;
    }
  }

  private void addPage() {
    if (pages.size() < mostPages) {
      pages.addLast(new byte[PAGE_BYTES]);
    } else {
      pages.addLast(pages.removeFirst());
      start += PAGE_BYTES;
    }
  }
}
