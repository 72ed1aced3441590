package io.hiveferry.store.sftp;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The JVM uses the processor's AES instructions only in code that it has seen run thousands of
 * times. With SSH's large packets that takes about 50 MB and a second of CPU, in every new task
 * container; with tiny ones it takes a tenth of that.
 */
final class CipherWarmUp {
  private static final int PACKETS = 6000;
  private static final int PACKET_BYTES = 64;
  private static final int TAG_BITS = 128;
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private CipherWarmUp() {}

  static void runOnce() {
    if (STARTED.getAndSet(true)) {
      return;
    }
    SecretKeySpec key = new SecretKeySpec(new byte[16], "AES");
    byte[] packet = new byte[2 * PACKET_BYTES];
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      for (int i = 0; i < PACKETS; i++) {
        byte[] nonce = ByteBuffer.allocate(12).putInt(i).array();
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(packet, 0, 4);
        cipher.doFinal(packet, 4, PACKET_BYTES, packet, 4);
      }
    } catch (GeneralSecurityException unavailable) {
      // Then the connection uses another cipher, and there is nothing to gain.
    }
  }
}
