package io.hiveferry.codec;

import java.io.OutputStream;

/** How a file is compressed. */
public enum Codec {
  NONE(""),
  GZIP(".gz"),
  BZIP2(".bz2"),
  ZSTD(".zst");

  private final String extension;

  Codec(String extension) {
    this.extension = extension;
  }

  /** The end of a file's name, with its dot; empty for {@link #NONE}. */
  public String extension() {
    return extension;
  }

  /** Starts a file. The sink stays the caller's to close. */
  public CompressingStream open(OutputStream sink) {
    return open(sink, Effort.USUAL);
  }

  public CompressingStream open(OutputStream sink, Effort effort) {
    switch (this) {
      case NONE:
        return new CompressingStream((block, spare) -> block, sink);
      case GZIP:
        return new CompressingStream(new GzipCompressor(effort), sink);
      case BZIP2:
        return new CompressingStream(new Bzip2Compressor(), sink);
      case ZSTD:
        return new CompressingStream(new ZstdCompressor(), sink);
    }
    throw new AssertionError(this);
  }
}
