package io.hiveferry.sandbox.hive;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a configuration file in Hadoop's XML form. */
public final class SiteFile {
  private SiteFile() {}

  /** Writes the site files of Hadoop and Tez, leaving out what belongs in hive-site.xml alone. */
  public static void writeHadoopFiles(Path folder, Map<String, String> properties)
      throws IOException {
    Map<String, String> shared = new TreeMap<>(properties);
    shared.keySet().removeIf(key -> key.matches("(hive|ferry|javax|datanucleus)\\..*"));
    // Each component's defaults override the files before it, so every file gets every key.
    for (String component : List.of("core", "hdfs", "yarn", "mapred", "tez")) {
      write(folder.resolve(component + "-site.xml"), shared);
    }
  }

  public static void write(Path file, Map<String, String> properties) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      write(out, properties);
    }
  }

  public static void write(OutputStream out, Map<String, String> properties) throws IOException {
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
      xml.writeStartElement("configuration");
      for (Map.Entry<String, String> property : properties.entrySet()) {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("property");
        writeElement(xml, "name", property.getKey());
        writeElement(xml, "value", property.getValue());
        xml.writeEndElement();
      }
      xml.writeCharacters("\n");
      xml.writeEndElement();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException("Cannot write the configuration", e);
    }
  }

  /** The settings in a properties file beside the class, in a map that may be changed. */
  public static Map<String, String> resource(Class<?> owner, String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      return properties(new InputStreamReader(in, StandardCharsets.UTF_8));
    }
  }

  public static Map<String, String> properties(Reader text) throws IOException {
    Properties loaded = new Properties();
    loaded.load(text);
    Map<String, String> properties = new TreeMap<>();
    loaded.forEach((key, value) -> properties.put(key.toString(), value.toString()));
    return properties;
  }

  private static void writeElement(XMLStreamWriter xml, String name, String text)
      throws XMLStreamException {
    xml.writeStartElement(name);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }
}
