package com.fulcrumgenomics.jlibdeflate;

/** Thrown by the native library. */
public final class LibdeflateException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LibdeflateException(String message) {
    super(message);
  }
}
