package io.hiveferry.privacy;

import io.hiveferry.connection.Caller;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.secret.Secret;
import io.hiveferry.secret.SecretSetting;
import io.hiveferry.setting.Settings;
import java.util.Optional;

/** Finds the salt for hashes. There is no built-in one, since a known salt protects nothing. */
public final class Salt {
  public static final SecretSetting SALT = new SecretSetting("salt", "the salt for hashed columns");

  private static final String SITE_ALIAS = "ferry.salt";

  private Salt() {}

  public static Secret of(Settings settings, Caller caller) {
    return SALT.read(settings, caller.secrets()).orElseGet(() -> ofSite(caller));
  }

  /** The reference is a file if it has a slash, else an alias. */
  public static Secret at(String reference, Caller caller) {
    return reference.contains("/")
        ? caller.secrets().file("the salt file", reference)
        : caller.secrets().alias("the salt alias", reference);
  }

  /** From the site's credential providers, else from those that the caller has named. */
  public static Secret ofSite(Caller caller) {
    Optional<Secret> site = caller.site().secrets().findAlias(SITE_ALIAS);
    return (site.isPresent() ? site : caller.secrets().findAlias(SITE_ALIAS))
        .orElseThrow(
            () ->
                new FerryException(
                    ErrorCode.SALT_MISSING,
                    "no salt is given and the site has no alias "
                        + SITE_ALIAS
                        + ", and a hash without a salt is easily reversed"));
  }
}
