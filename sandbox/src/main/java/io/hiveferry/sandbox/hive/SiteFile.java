package io.hiveferry.sandbox.hive;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
      throw new IOException("Cannot write " + file, e);
    }
  }

  private static void writeElement(XMLStreamWriter xml, String name, String text)
      throws XMLStreamException {
    xml.writeStartElement(name);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }
}
