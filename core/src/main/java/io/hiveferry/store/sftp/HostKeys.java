package io.hiveferry.store.sftp;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.store.Location;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** Host keys by their fingerprints, written as {@code ssh-keygen -l} writes them. */
public final class HostKeys {
  private static final Pattern FINGERPRINT = Pattern.compile("(?i:SHA256):([A-Za-z0-9+/]{43})=?");

  private HostKeys() {}

  /** Reads a comma-separated list. */
  public static Set<String> parse(String text) {
    Set<String> fingerprints = new TreeSet<>();
    for (String item : text.split(",", -1)) {
      Matcher matcher = FINGERPRINT.matcher(item.trim());
      if (!matcher.matches()) {
        throw new IllegalArgumentException(
            "must be fingerprints such as 'ssh-keygen -l' prints, SHA256: and 43 characters each,"
                + " with commas between; leave it out, and an INSERT shows the server's");
      }
      fingerprints.add("SHA256:" + matcher.group(1));
    }
    return fingerprints;
  }

  /** The keys that a known_hosts file has for a server and does not revoke. */
  public static Set<String> fromKnownHosts(byte[] knownHosts, Location server) {
    JSch reader = new JSch();
    try {
      reader.setKnownHosts(new ByteArrayInputStream(knownHosts));
    } catch (JSchException e) {
      throw new FerryException(
          ErrorCode.BAD_SETTING,
          "the known-hosts file is damaged",
          "Make it again with ssh-keyscan, or set ferry.host-key.",
          e);
    }
    String name = server.port() == 22 ? server.host() : "[" + server.host() + "]:" + server.port();
    Set<String> trusted = new TreeSet<>();
    for (HostKey key : reader.getHostKeyRepository().getHostKey(name, null)) {
      if (key.getMarker().isEmpty()) {
        trusted.add(fingerprintOf(key));
      }
    }
    for (HostKey key : reader.getHostKeyRepository().getHostKey()) {
      if (key.getMarker().equals("@revoked")) {
        trusted.remove(fingerprintOf(key));
      }
    }
    return trusted;
  }

  static String fingerprintOf(byte[] key) {
    return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(DigestUtils.sha256(key));
  }

  static String fingerprintOf(HostKey key) {
    return fingerprintOf(Base64.getDecoder().decode(key.getKey()));
  }
}
