package io.hiveferry.export;

import io.hiveferry.sandbox.hive.EmbeddedHive;
import io.hiveferry.sandbox.hive.HiveSession;
import io.hiveferry.testing.Checkout;
import io.hiveferry.testing.Scratch;
import io.hiveferry.testing.server.OpenSsh;
import io.hiveferry.testing.server.Vsftpd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One Hive and two servers for all export suites, since Hive is slow to start. */
final class SharedHive implements AutoCloseable {
  static final int NUMBERS = 30_000;

  private final Scratch scratch = new Scratch();
  final Path userHome = scratch.folder("user");
  final EmbeddedHive hive;
  final OpenSsh sftp;
  final Vsftpd ftp;

  private SharedHive() {
    try {
      hive =
          EmbeddedHive.builder(scratch.resolve("hive"))
              // With ADD JAR, local Tez would run a later session's tasks with the classes of the
              // first, which Hive's pool of Kryo objects remembers by name.
              .onClassPath(Checkout.hiveJar())
              .forSmallQueries()
              // Nothing that we deliver may depend on these.
              .jvmArguments(
                  "-Dfile.encoding=US-ASCII",
                  "-Duser.timezone=Europe/Berlin",
                  "-Duser.language=de",
                  "-Duser.country=DE")
              .jvmArguments("-Duser.home=" + userHome)
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sftp = OpenSsh.start();
    ftp = Vsftpd.start();
    try (HiveSession session = hive.openSession()) {
      session.execute(
          """
          CREATE TABLE numbers STORED AS ORC AS
          SELECT position + 1 AS id
          FROM (SELECT posexplode(split(space(%d), ' ')) AS (position, blank)) positions
          """
              .formatted(NUMBERS - 1));
    }
  }

  @Override
  public void close() throws IOException {
    try (scratch;
        sftp;
        ftp) {
      hive.close();
    }
  }

  /** Starts it for the first suite that asks. JUnit closes it after the last. */
  static final class Resolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == SharedHive.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(SharedHive.class, key -> new SharedHive());
    }
  }
}
