package io.hiveferry.store.classpath;

import static io.hiveferry.error.ErrorCode.SOURCE_UNREADABLE;

import io.hiveferry.error.FerryException;
import io.hiveferry.store.Download;
import io.hiveferry.store.Entry;
import io.hiveferry.store.Source;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** Files whose size shows only by reading them: bundled resources, or a stream made on demand. */
public final class StreamSource implements Source {
  private final Function<String, Optional<Callable<InputStream>>> contents;

  private StreamSource(Function<String, Optional<Callable<InputStream>>> contents) {
    this.contents = contents;
  }

  /** One file. Its content is asked for anew each time it is read. */
  public static StreamSource of(String name, Callable<InputStream> content) {
    return new StreamSource(wanted -> Optional.of(content).filter(any -> wanted.equals(name)));
  }

  /** A class loader's resources. It cannot list them, so it has no folders. */
  public static StreamSource classPath(ClassLoader loader) {
    return new StreamSource(
        name ->
            Optional.ofNullable(loader.getResource(name))
                .filter(url -> !isFolder(url))
                .map(url -> url::openStream));
  }

  @Override
  public List<Entry> list(String folder) {
    return Collections.emptyList();
  }

  @Override
  public Optional<Entry> stat(String name) {
    return contents.apply(name).map(any -> new Entry(name, false, Entry.UNKNOWN_SIZE, 0));
  }

  @Override
  public Download open(String name, long offset, long expectedSize) {
    try {
      Callable<InputStream> content = contents.apply(name).orElseThrow(FileNotFoundException::new);
      InputStream in = Objects.requireNonNull(content.call(), "there is no stream");
      IOUtils.skipFully(in, offset);
      return Download.of(in, e -> unreadable(name, e));
    } catch (Exception e) {
      throw unreadable(name, e);
    }
  }

  @Override
  public void close() {}

  private static boolean isFolder(URL url) {
    if (url.getProtocol().equals("file")) {
      return FileUtils.toFile(url).isDirectory();
    }
    try {
      URLConnection connection = url.openConnection();
      return connection instanceof JarURLConnection
          && ((JarURLConnection) connection).getJarEntry().isDirectory();
    } catch (IOException e) {
      throw unreadable(url.toString(), e);
    }
  }

  private static FerryException unreadable(String name, Exception cause) {
    return new FerryException(
        SOURCE_UNREADABLE, "cannot read the content of " + name + ": " + cause, cause);
  }
}
