package io.hiveferry.privacy;

import io.hiveferry.format.BinaryText;
import io.hiveferry.format.ByteSlice;
import io.hiveferry.secret.Secret;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Lower-case hex of the digest of a text and a salt. For one thread. */
public final class SaltedHash {
  private final MessageDigest digest;
  private final byte[] salt;

  public SaltedHash(HashMethod method, Secret salt) {
    this.salt = salt.bytes();
    try {
      digest = MessageDigest.getInstance(method.algorithm());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This JVM offers no " + method.algorithm(), e);
    }
  }

  /** Replaces what was appended since {@code start} with its hash. */
  public void replace(int start, ByteSlice out) {
    digest.update(out.bytes(), start, out.length() - start);
    out.setLength(start);
    BinaryText.appendHex(digest.digest(salt), out);
  }
}
