package io.hiveferry.store.sftp;

import com.jcraft.jsch.UIKeyboardInteractive;
import com.jcraft.jsch.UserInfo;
import io.hiveferry.secret.Secret;
import org.jspecify.annotations.Nullable;

/**
 * Gives the password to the first method that asks, and to no other: a wrong one offered by both
 * password and keyboard-interactive would count twice towards locking the account.
 */
final class PasswordOnce implements UserInfo, UIKeyboardInteractive {
  /** The server asked again, so it did not take the password. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refused() {
      super("Auth fail");
    }
  }

  private final Secret password;
  private boolean spent;

  PasswordOnce(Secret password) {
    this.password = password;
  }

  @Override
  public boolean promptPassword(String message) {
    if (spent) {
      // Declining would make JSch go on to the next method, which the server counts as a try.
      throw new Refused();
    }
    spent = true;
    return true;
  }

  @Override
  public String getPassword() {
    return password.text();
  }

  @Override
  public String @Nullable [] promptKeyboardInteractive(
      String destination, String name, String instruction, String[] prompts, boolean[] echo) {
    if (prompts.length == 0) {
      return new String[0];
    }
    return prompts.length == 1 && promptPassword(prompts[0]) ? new String[] {getPassword()} : null;
  }

  @Override
  public @Nullable String getPassphrase() {
    return null;
  }

  @Override
  public boolean promptPassphrase(String message) {
    return false;
  }

  @Override
  public boolean promptYesNo(String message) {
    return false;
  }

  @Override
  public void showMessage(String message) {}
}
