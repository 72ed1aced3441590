package io.hiveferry.codec;

import static io.hiveferry.codec.Compressor.BLOCK_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.format.ByteSlice;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class CompressingStreamTest {
  private static final byte[] BLOCK = Samples.noise(BLOCK_SIZE);

  @AfterEach
  void noThreadOutlivesItsStream() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("ferry-(compress|send)")) {
        thread.join(20_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Codec.class)
  void theSinkGetsLargeWritesFromADaemonAndNoFlushOrClose(Codec codec) throws IOException {
    List<Integer> writes = new ArrayList<>();
    OutputStream sink =
        sink(
            length -> {
              assertThat(Thread.currentThread().isDaemon()).isTrue();
              writes.add(length);
            });
    byte[] rows = Samples.rows(new Random(1), 12 * BLOCK_SIZE);
    try (CompressingStream out = codec.open(sink)) {
      for (int at = 0; at < rows.length; at += 128) {
        out.write(rows, at, 128);
        out.flush();
      }
    }
    assertThat(writes).hasSizeGreaterThan(1);
    assertThat(writes.subList(0, writes.size() - 1)).allMatch(length -> length >= 128 * 1024);
  }

  @ParameterizedTest
  @EnumSource(Codec.class)
  void aFailureOfTheSinkComesOutOfAWrite(Codec codec) {
    IOException full = new IOException("disk full");
    CompressingStream out =
        codec.open(
            sink(
                length -> {
                  throw full;
                }));

    Throwable thrown =
        catchThrowable(
            () -> {
              try (out) {
                writeForever(out, new AtomicInteger());
              }
            });

    assertThat(thrown).isSameAs(full);
    assertThatThrownBy(out::close).isInstanceOf(IOException.class).hasCause(full);
  }

  @ParameterizedTest
  @EnumSource(Codec.class)
  void aFailureOfTheLastWriteComesOutOfClose(Codec codec) throws IOException {
    FerryException refusal = new FerryException(ErrorCode.SERVER_REFUSED, "over quota");
    CompressingStream out =
        codec.open(
            sink(
                length -> {
                  throw refusal;
                }));
    out.write(1);

    assertThatThrownBy(out::close).isSameAs(refusal);
    assertThatThrownBy(out::close)
        .isInstanceOf(FerryException.class)
        .hasMessage(refusal.getMessage());
  }

  @ParameterizedTest
  @EnumSource(Codec.class)
  void aStalledSinkHoldsTheWriterBackUntilAnAbort(Codec codec) throws Exception {
    CountDownLatch stalled = new CountDownLatch(1);
    CompressingStream out = codec.open(sink(length -> stall(stalled)));
    AtomicInteger blocks = new AtomicInteger();
    FutureTask<Throwable> writing =
        new FutureTask<>(() -> catchThrowable(() -> writeForever(out, blocks)));
    Thread writer = new Thread(writing);
    writer.start();
    stalled.await();
    while (writer.getState() != Thread.State.WAITING) {
      writer.join(1);
    }

    out.abort();
    out.abort();

    assertThat(writing.get()).isInstanceOf(IOException.class).hasMessageContaining("given up");
    assertThat(blocks.get()).isLessThanOrEqualTo(10);
    assertThatThrownBy(out::close).hasMessageContaining("given up");
  }

  @Test
  void theCompressorIsReleasedOnceHoweverTheStreamEnds() throws IOException {
    AtomicInteger releases = new AtomicInteger();
    Compressor counting =
        new Compressor() {
          @Override
          public ByteSlice compress(ByteSlice block, ByteSlice spare) {
            return block;
          }

          @Override
          public void release() {
            releases.incrementAndGet();
          }
        };
    CompressingStream aborted = new CompressingStream(counting, sink(length -> {}));
    aborted.write(BLOCK);
    aborted.abort();
    aborted.abort();
    assertThat(releases).hasValue(1);

    CompressingStream finished = new CompressingStream(counting, sink(length -> {}));
    finished.close();
    finished.abort();
    finished.close();
    assertThat(releases).hasValue(2);
    assertThatThrownBy(() -> finished.write(1)).hasMessageContaining("closed");
  }

  private static void writeForever(OutputStream out, AtomicInteger blocks) throws IOException {
    while (true) {
      out.write(BLOCK);
      blocks.incrementAndGet();
    }
  }

  private static void stall(CountDownLatch stalled) throws InterruptedIOException {
    stalled.countDown();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private interface OnWrite {
    void accept(int length) throws IOException;
  }

  private static OutputStream sink(OnWrite onWrite) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        onWrite.accept(1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        onWrite.accept(length);
      }

      @Override
      public void flush() {
        throw new AssertionError("flushed");
      }

      @Override
      public void close() {
        throw new AssertionError("closed");
      }
    };
  }
}
