package com.fulcrumgenomics.jlibdeflate;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.util.Locale;
import org.apache.commons.io.IOUtils;

/** Loads the library for this platform out of the jar. */
final class NativeLibrary {
  private NativeLibrary() {}

  /** A JVM gives a file to one class loader only, so each loader gets a copy of its own. */
  static void load() {
    String name = System.mapLibraryName("jlibdeflate");
    String resource = "/native/" + platform() + "/" + name;
    try (InputStream library = open(resource)) {
      File copy = Files.createTempFile("ferry-", "-" + name).toFile();
      try {
        try (OutputStream out = Files.newOutputStream(copy.toPath())) {
          IOUtils.copy(library, out);
        }
        System.load(copy.getAbsolutePath());
      } finally {
        if (!copy.delete()) {
          copy.deleteOnExit();
        }
      }
    } catch (IOException e) {
      throw new LinkageError("Cannot unpack " + resource, e);
    }
  }

  private static InputStream open(String resource) throws IOException {
    URL url = NativeLibrary.class.getResource(resource);
    if (url == null) {
      throw new UnsatisfiedLinkError("The jar has no " + resource);
    }
    URLConnection connection = url.openConnection();
    // A cached jar is shared by all class loaders, and closed when any of them is.
    connection.setUseCaches(false);
    return connection.getInputStream();
  }

  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    return system.replaceFirst("^mac.*", "osx").replaceFirst("^windows.*", "windows")
        + "-"
        + processor;
  }
}
