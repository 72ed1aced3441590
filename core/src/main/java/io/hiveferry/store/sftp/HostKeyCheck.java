package io.hiveferry.store.sftp;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import java.util.Set;

/** Accepts only the keys with given fingerprints, and learns none. */
final class HostKeyCheck implements HostKeyRepository {
  private final Set<String> trusted;

  HostKeyCheck(Set<String> trusted) {
    this.trusted = trusted;
  }

  @Override
  public int check(String host, byte[] key) {
    return trusted.contains(HostKeys.fingerprintOf(key)) ? OK : NOT_INCLUDED;
  }

  @Override
  public void add(HostKey key, UserInfo user) {}

  @Override
  public void remove(String host, String type) {}

  @Override
  public void remove(String host, String type, byte[] key) {}

  @Override
  public String getKnownHostsRepositoryID() {
    return "ferry.host-key";
  }

  @Override
  public HostKey[] getHostKey() {
    return new HostKey[0];
  }

  @Override
  public HostKey[] getHostKey(String host, String type) {
    return new HostKey[0];
  }
}
