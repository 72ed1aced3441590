package io.hiveferry.hive;

import io.hiveferry.secret.Secret;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Hands secrets to tasks through the job's credentials, which no SQL output or log shows. */
public final class JobSecrets {
  private JobSecrets() {}

  public static void add(String name, Secret secret, Credentials credentials) {
    credentials.addSecretKey(keyOf(name), secret.bytes());
  }

  /** MapReduce puts credentials in the task's configuration, and Tez only in its user. */
  public static Optional<Secret> find(String name, @Nullable JobConf job) throws IOException {
    byte[] bytes = job == null ? null : job.getCredentials().getSecretKey(keyOf(name));
    if (bytes == null) {
      bytes = UserGroupInformation.getCurrentUser().getCredentials().getSecretKey(keyOf(name));
    }
    return Optional.ofNullable(bytes).map(Secret::of);
  }

  private static Text keyOf(String name) {
    return new Text("hiveferry." + name);
  }
}
