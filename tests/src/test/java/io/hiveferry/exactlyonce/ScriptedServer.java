package io.hiveferry.exactlyonce;

import io.hiveferry.sandbox.server.SandboxFtpServer;
import io.hiveferry.sandbox.server.SandboxSftpServer;
import io.hiveferry.testing.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpReply;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;

/**
 * Apache MINA's SFTP or FTP server, which asks a script at the moments when receivers misbehave.
 */
final class ScriptedServer implements AutoCloseable {
  enum Protocol {
    SFTP,
    FTP
  }

  /** Paths are on this machine's disk. Each call ends before the next request is served. */
  interface Script {
    default void uploaded(Path file) throws IOException {}

    /** Throws to refuse. */
    default void renaming(Path target) throws IOException {}

    default void renamed(Path target) throws IOException {}
  }

  private final Scratch scratch = new Scratch();
  private final Path folder = scratch.folder("home");
  private final Script script;
  private final Closeable server;
  private final Target target;

  ScriptedServer(Protocol protocol, Script script) throws IOException {
    this.script = script;
    Path secret = scratch.resolve("secret");
    if (protocol == Protocol.SFTP) {
      SandboxSftpServer sftp = new SandboxSftpServer(folder, secret, new SftpEvents());
      server = sftp;
      target =
          new Target(sftp.url(), Map.of("ferry.user", SandboxSftpServer.USER), folder)
              .with("ferry.key-file", secret.toUri())
              .with("ferry.host-key", sftp.fingerprint());
    } else {
      Files.writeString(secret, "scripted");
      SandboxFtpServer ftp = new SandboxFtpServer(folder, "scripted", new FtpEvents());
      server = ftp;
      target =
          new Target(ftp.url(), Map.of("ferry.user", SandboxFtpServer.USER), folder)
              .with("ferry.password-file", secret.toUri());
    }
  }

  Target target() {
    return target;
  }

  @Override
  public void close() throws IOException {
    server.close();
    scratch.close();
  }

  private Path onDisk(String absolutePath) {
    return Path.of(folder + absolutePath);
  }

  private final class SftpEvents implements SftpEventListener {
    @Override
    public void closed(ServerSession session, String name, Handle handle, Throwable failure)
        throws IOException {
      if (handle instanceof FileHandle) {
        script.uploaded(onDisk(handle.getFile().toAbsolutePath().toString()));
      }
    }

    @Override
    public void moving(ServerSession session, Path from, Path to, Collection<CopyOption> options)
        throws IOException {
      script.renaming(onDisk(to.toAbsolutePath().toString()));
    }

    @Override
    public void moved(
        ServerSession session,
        Path from,
        Path to,
        Collection<CopyOption> options,
        Throwable failure)
        throws IOException {
      if (failure == null) {
        script.renamed(onDisk(to.toAbsolutePath().toString()));
      }
    }
  }

  private final class FtpEvents extends DefaultFtplet {
    @Override
    public FtpletResult onRenameStart(FtpSession session, FtpRequest request) throws FtpException {
      try {
        script.renaming(fileOf(session, request));
        return FtpletResult.DEFAULT;
      } catch (IOException refusal) {
        session.write(new DefaultFtpReply(553, refusal.getMessage()));
        return FtpletResult.SKIP;
      }
    }

    @Override
    public FtpletResult afterCommand(FtpSession session, FtpRequest request, FtpReply reply)
        throws FtpException, IOException {
      if (request.getCommand().equals("STOR") && reply.getCode() == 226) {
        script.uploaded(fileOf(session, request));
      }
      if (request.getCommand().equals("RNTO") && reply.getCode() == 250) {
        script.renamed(fileOf(session, request));
      }
      return FtpletResult.DEFAULT;
    }

    private Path fileOf(FtpSession session, FtpRequest request) throws FtpException {
      return onDisk(session.getFileSystemView().getFile(request.getArgument()).getAbsolutePath());
    }
  }
}
