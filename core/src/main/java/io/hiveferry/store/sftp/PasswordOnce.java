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
  private final Secret password;
  private boolean spent;

  PasswordOnce(Secret password) {
    this.password = password;
  }

  @Override
  public boolean promptPassword(String message) {
    boolean first = !spent;
    spent = true;
    return first;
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
