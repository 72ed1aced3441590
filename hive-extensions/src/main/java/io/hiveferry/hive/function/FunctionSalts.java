package io.hiveferry.hive.function;

import io.hiveferry.connection.Caller;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.hive.HiveCaller;
import io.hiveferry.hive.JobSecrets;
import io.hiveferry.privacy.Salt;
import io.hiveferry.secret.Secret;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Gets a function's salt from the compiler, where the querying user is known, to the tasks. A
 * function is never shown the job, but Hadoop copies the submitter's credentials into it.
 */
final class FunctionSalts {
  /** Makes a salt's name the same for every query, yet useless for guessing the salt. */
  private static final String NAMING_KEY = UUID.randomUUID().toString();

  private FunctionSalts() {}

  /** Whether this is the process that compiles the query, not one of its tasks. */
  static boolean canGrant() {
    return SessionState.get() != null;
  }

  /** Reads the salt with the querying user's rights, and returns its name for {@link #granted}. */
  static String grant(@Nullable String reference) throws IOException {
    Caller caller = HiveCaller.of(SessionState.get().getConf());
    Secret salt = reference == null ? Salt.ofSite(caller) : Salt.at(reference, caller);
    String name =
        "salt." + new HmacUtils(HmacAlgorithms.HMAC_SHA_256, NAMING_KEY).hmacHex(salt.bytes());
    Credentials credentials = new Credentials();
    JobSecrets.add(name, salt, credentials);
    UserGroupInformation.getCurrentUser().addCredentials(credentials);
    return name;
  }

  static Secret granted(@Nullable String name) throws IOException {
    MapredContext task = MapredContext.get();
    Optional<Secret> salt =
        name == null
            ? Optional.empty()
            : JobSecrets.find(name, task == null ? null : task.getJobConf());
    return salt.orElseThrow(
        () ->
            new FerryException(
                ErrorCode.UNSUPPORTED_ENGINE,
                "the salt did not reach this task",
                "Run the query in Hive, on Tez or MapReduce."));
  }
}
