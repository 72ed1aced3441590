package io.hiveferry.testing.server;

import io.hiveferry.testing.Commands;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * vsftpd, in passive and active mode. Without root it serves only the account {@code ftp}, whose
 * password it checks against a list. So the {@code anon_} options are the ones that apply.
 */
public final class Vsftpd extends TestServer {
  private final Path configuration;

  /** Takes further lines of vsftpd.conf, such as {@code cmds_denied=RNTO}, which win over ours. */
  public static Vsftpd start(String... configLines) {
    return new Vsftpd(configLines);
  }

  private Vsftpd(String... configLines) {
    String defaults =
        """
        listen=YES
        listen_address=%s
        listen_port=%d
        anon_root=%s
        email_password_file=%s
        vsftpd_log_file=%s
        background=NO
        seccomp_sandbox=NO
        run_as_launching_user=YES
        anonymous_enable=YES
        secure_email_list_enable=YES
        delay_failed_login=0
        write_enable=YES
        anon_upload_enable=YES
        anon_mkdir_write_enable=YES
        anon_other_write_enable=YES
        anon_world_readable_only=NO
        anon_umask=022
        max_per_ip=0
        xferlog_enable=YES
        log_ftp_protocol=YES
        """
            .formatted(
                Daemon.HOST,
                port(),
                folder(),
                scratch.write("passwords", password() + "\n"),
                daemon.logFile());
    configuration = scratch.write("vsftpd.conf", defaults + String.join("\n", configLines) + "\n");
    restart();
  }

  @Override
  public String scheme() {
    return "ftp";
  }

  @Override
  public String user() {
    return "ftp";
  }

  @Override
  public Map<String, String> login() {
    Map<String, String> login = new LinkedHashMap<>();
    login.put("ferry.user", user());
    login.put("ferry.password-file", passwordFile().toUri().toString());
    return login;
  }

  @Override
  List<String> command() {
    return Commands.asOrdinaryUser(List.of("/usr/sbin/vsftpd", configuration.toString()));
  }
}
