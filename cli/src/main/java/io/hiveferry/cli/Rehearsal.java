package io.hiveferry.cli;

import io.hiveferry.sandbox.server.SandboxSftpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A small {@code ferry run} to a loopback server and back, whose classes the JVM then archives. */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("ferry-");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
    SandboxSftpServer server =
        new SandboxSftpServer(
            Files.createDirectory(folder.resolve("served")), folder.resolve("key"));
    String xml =
        """
        <ferry-files xmlns="uri:ferry:files:1.0">
          <connection url="%1$s" user="%2$s" host-key="%3$s" key-file="${folder}/key"/>
          <copy from="${folder}/*.xml" to="%1$s/in"/>
          <move from="%1$s/in" to="${folder}/out"/>
        </ferry-files>"""
            .formatted(server.url(), SandboxSftpServer.USER, server.fingerprint());
    Path action = Files.writeString(folder.resolve("action.xml"), xml);
    Ferry.main(
        new String[] {
          "run", action.toString(), "-Dfolder=" + folder, "--state-dir=" + folder.resolve("state")
        });
  }
}
