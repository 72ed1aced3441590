package io.hiveferry.action;

import static io.hiveferry.error.ErrorCode.BAD_SETTING;

import io.hiveferry.connection.Caller;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Setting;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Location;
import io.hiveferry.store.SharedStore;
import io.hiveferry.store.Store;
import io.hiveferry.store.classpath.StreamSource;
import io.hiveferry.store.hadoop.HadoopStore;
import io.hiveferry.store.local.LocalStore;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the endpoint of each path in an action, and opens each endpoint once. */
public final class Endpoints implements AutoCloseable {
  private static final String CLASS_PATH = "classpath";
  private static final Pattern URL =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

  /** How long an action that writes to a file system may be silent. */
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Caller caller;
  private final Endpoint classPath;
  private final List<Login> declared = new ArrayList<>();
  private final Map<String, Endpoint> others = new HashMap<>();

  Endpoints(List<Element> connections, Caller caller, ClassLoader loader) {
    this.caller = caller;
    this.classPath = streams(CLASS_PATH, StreamSource.classPath(loader));
    connections.forEach(each -> declared.add(new Login(each.settings(Login.SETTINGS), caller)));
    declared.sort(Comparator.comparingInt(login -> -login.root().path().length()));
  }

  /** A file that exists only as a stream. */
  public static Address stream(String name, Callable<InputStream> content) {
    return new Address(streams("stream", StreamSource.of(name, content)), name, Optional.empty());
  }

  /** A path or glob that is only read. */
  public Address source(Settings settings, Setting<String> key) {
    return read(settings, key, true, true);
  }

  /** A path or glob whose files may be removed. */
  public Address removable(Settings settings, Setting<String> key) {
    return read(settings, key, true, false);
  }

  /** A path that is written to, and so is no glob. */
  public Address target(Settings settings, Setting<String> key) {
    return read(settings, key, false, false);
  }

  /** A folder as Hive names it. */
  public Address ofTable(String location) {
    return parse(location, false);
  }

  @Override
  public void close() {
    declared.forEach(login -> login.endpoint().close());
    others.values().forEach(Endpoint::close);
  }

  private Address read(Settings settings, Setting<String> key, boolean globs, boolean readOnly) {
    try {
      Address address = parse(Location.requireOneLine(settings.valueOf(key)), globs);
      if (address.endpoint().kind() == Endpoint.Kind.STREAM && !readOnly) {
        throw new IllegalArgumentException("cannot be on classpath://, which is only read");
      }
      if (address.endpoint().kind() == Endpoint.Kind.STREAM && address.isGlob()) {
        throw new IllegalArgumentException("must name one resource, as classpath:// has no globs");
      }
      return address;
    } catch (IllegalArgumentException e) {
      throw new FerryException(BAD_SETTING, settings.nameOf(key) + " " + e.getMessage(), e);
    }
  }

  private Address parse(String text, boolean globs) {
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      Endpoint home = fileSystem(FileSystem.getDefaultUri(caller.configuration()));
      SplitPath path = new SplitPath(text, globs);
      String start = text.startsWith("/") ? "" : workingFolder(home);
      return new Address(home, path.nameBelow(start), path.glob());
    }
    String scheme = url.group(1).toLowerCase(Locale.ROOT);
    String authority = StringUtils.defaultString(url.group(2));
    if (scheme.equals(CLASS_PATH)) {
      SplitPath path = new SplitPath(authority + url.group(3), globs);
      return new Address(classPath, path.nameBelow(""), path.glob());
    }
    Location server = Location.parse(scheme + "://" + authority + "/");
    if (server.kind() == Location.Kind.HADOOP) {
      SplitPath path = new SplitPath(url.group(3), globs);
      return new Address(fileSystem(server.hadoopPath().toUri()), path.nameBelow(""), path.glob());
    }
    SplitPath path = new SplitPath(Location.requireOneLine(Location.decode(url.group(3))), globs);
    Location plain = server.resolve(path.nameBelow(""));
    Endpoint endpoint =
        declared.stream()
            .filter(login -> login.serves(plain))
            .findFirst()
            .map(Login::endpoint)
            .orElseGet(() -> undeclared(server, scheme + "://" + authority));
    String name = plain.path().substring(endpoint.locate("").path().length());
    return new Address(endpoint, StringUtils.stripStart(name, "/"), path.glob());
  }

  private Endpoint undeclared(Location server, String url) {
    if (!server.user().isPresent()) {
      throw new IllegalArgumentException(
          "has no login: add <connection url=\"" + server + "\" user=\"...\" .../> or a wider url");
    }
    Settings own = Settings.parse(Login.SETTINGS, "", Collections.singletonMap("url", url));
    return others.computeIfAbsent(url, any -> new Login(own, caller).endpoint());
  }

  private Endpoint fileSystem(URI given) {
    URI home = FileSystem.getDefaultUri(caller.configuration());
    URI uri =
        given.getAuthority() == null && given.getScheme().equals(home.getScheme()) ? home : given;
    String authority = StringUtils.defaultString(uri.getAuthority());
    Location root = Location.parse(uri.getScheme() + "://" + authority + "/");
    boolean local = root.scheme().equals("file");
    if (local && !authority.isEmpty()) {
      throw new IllegalArgumentException("must have three slashes, as in file:///" + authority);
    }
    String account = root.hadoopPath().toString();
    Endpoint.Kind kind = local ? Endpoint.Kind.LOCAL : Endpoint.Kind.HADOOP;
    return others.computeIfAbsent(
        account,
        any ->
            new Endpoint(
                kind, root, account, TIMEOUT, () -> shared(local ? new LocalStore() : open(root))));
  }

  private Store open(Location root) {
    Path path = root.hadoopPath();
    return HadoopStore.call(
        "open",
        path,
        () -> new HadoopStore(FileSystem.newInstance(path.toUri(), caller.configuration()), path));
  }

  private String workingFolder(Endpoint home) {
    if (home.kind() == Endpoint.Kind.LOCAL) {
      return System.getProperty("user.dir");
    }
    Path root = home.locate("").hadoopPath();
    return HadoopStore.call(
        "open",
        root,
        () -> root.getFileSystem(caller.configuration()).getWorkingDirectory().toUri().getPath());
  }

  private static SharedStore shared(Store threadSafe) {
    return new SharedStore(() -> threadSafe, threadSafe::width, () -> {});
  }

  private static Endpoint streams(String scheme, StreamSource source) {
    return new Endpoint(
        Endpoint.Kind.STREAM, Location.parse(scheme + ":///"), scheme, TIMEOUT, () -> source);
  }
}
