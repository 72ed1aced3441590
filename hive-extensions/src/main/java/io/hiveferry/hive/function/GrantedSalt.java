package io.hiveferry.hive.function;

import io.hiveferry.connection.Caller;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.error.FerryException;
import io.hiveferry.hive.HiveCaller;
import io.hiveferry.hive.JobSecrets;
import io.hiveferry.hive.Query;
import io.hiveferry.privacy.Salt;
import io.hiveferry.secret.Secret;
import java.io.IOException;
import java.util.Base64;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Carries a function's salt from the compiler, where the querying user is known, to the tasks, as a
 * string for the function to keep in a field. A function is never shown its job.
 *
 * <p>On Tez the string holds the salt, and travels in the binary plan: Hive 4 passes on no
 * credentials there. On MapReduce a pushed-down filter would put the plan into job.xml, so the
 * string only names an entry in the submitter's credentials, which Hadoop copies into the job.
 */
final class GrantedSalt {
  private static final String INLINE = "inline:";

  /** Makes a salt's name the same for every query, yet useless for guessing the salt. */
  private static final String NAMING_KEY = UUID.randomUUID().toString();

  private GrantedSalt() {}

  /** Reads the salt with the querying user's rights; the site's, if there is no reference. */
  static String grant(@Nullable String reference) throws IOException {
    if (SessionState.get() == null) {
      throw lost();
    }
    Configuration query = Query.configuration();
    Caller caller = HiveCaller.of(query);
    Secret salt = reference == null ? Salt.ofSite(caller) : Salt.at(reference, caller);
    if (!Query.runsOnMapReduce(query)) {
      return INLINE + Base64.getEncoder().encodeToString(salt.bytes());
    }
    String name = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, NAMING_KEY).hmacHex(salt.bytes());
    Credentials credentials = new Credentials();
    JobSecrets.add(name, salt, credentials);
    UserGroupInformation.getCurrentUser().addCredentials(credentials);
    return name;
  }

  static Secret redeem(String grant) throws IOException {
    if (grant.startsWith(INLINE)) {
      return Secret.of(Base64.getDecoder().decode(grant.substring(INLINE.length())));
    }
    MapredContext task = MapredContext.get();
    return JobSecrets.find(grant, task == null ? null : task.getJobConf())
        .orElseThrow(GrantedSalt::lost);
  }

  private static FerryException lost() {
    return new FerryException(
        ErrorCode.UNSUPPORTED_ENGINE,
        "the salt did not reach this task",
        "Run the query in Hive, on Tez or MapReduce.");
  }
}
