package io.hiveferry.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveferry.action.ActionContext;
import io.hiveferry.action.Actions;
import io.hiveferry.action.Login;
import io.hiveferry.setting.Setting;
import io.hiveferry.setting.SettingsReference;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

/** Reading the action's XML. Nothing here reaches a server. */
class FilesXmlTest {
  private static final Configuration CONFIGURATION = new Configuration();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<coppy from='a' to='b'/>|did you mean copy?",
        "<copy form='a' to='b'/>|did you mean from?",
        "<copy from='a'/>|<copy> to is missing",
        "<copy from='a' to='b' on-existing='merge'/>|must be one of fail, skip, replace",
        "<copy from='a[' to='b'/>|broken glob",
        "<copy from='*/../a' to='b'/>|after a wildcard",
        "<copy from='a' to='classpath://b'/>|only read",
        "<move from='classpath://a' to='b'/>|only read",
        "<copy from='classpath://*.txt' to='b'/>|no globs",
        "<copy from='a' to='b' done-file='{nmae}.ok'/>|must be like {name}.done",
        "<copy from='file://tmp/a' to='b'/>|three slashes",
        "<copy from='/' to='b'/>|is the root",
        "<copy from='a' to='b'>text</copy>|schema refuses",
        "<delete path='//'/>|names the root",
        "<delete path='a' id='x'/><delete path='b' id='x'/>|two elements have the id x",
        "<if-exists path='a'><connection url='ftp://h'/></if-exists>|belongs directly in",
        "<connection url='sftp://h' user='u' password='hunter2'/>|password-file",
        "<mkdir path='sftp://u:hunter2@h/a'/>|password-file",
        "<store-from table='t'>1</store-from>|hive-url is missing",
        "<store-from table='t' hive-url='jdbc:hive2://h/;password=hunter2'>1</store-from>|hive-password-file",
        "<store-from table='t; DROP TABLE u'>1</store-from>|database.table",
        "<store-from table='t' partition='day'>1</store-from>|must be like day=",
        "<store-from table='t' partition='day='>1</store-from>|has no value for day",
        "<store-from table='t' name='../a'>1</store-from>|with no folder",
        "<store-from table='t'/>|either text or a class",
        "<store-from table='t' class='no.Such'/>|CLASS_MISSING",
        "<copy from='a' to='b'>|line 1, column"
      })
  void aWrongElementIsRefusedBeforeAnyOtherRuns(String element, String message) {
    assertThatThrownBy(() -> run(action("<mkdir path='" + folder + "/made'/>" + element)))
        .hasMessageStartingWith("FERRY-1")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void noEntityIsResolved() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "hunter2");
    String doctype = "<!DOCTYPE x [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>";
    assertThatThrownBy(() -> run(doctype + action("<store-from table='t'>&e;</store-from>")))
        .hasMessageContainingAll("BAD_ACTION", "DOCTYPE");
  }

  @Test
  void deepNestingIsRefused() {
    String nested = "<if-exists path='a'>".repeat(500) + "</if-exists>".repeat(500);
    assertThatThrownBy(() -> run(action(nested))).hasMessageContaining("more than 100 deep");
  }

  @Test
  void anotherNamespaceIsRefused() {
    assertThatThrownBy(() -> run("<ferry-files/>")).hasMessageContaining(FilesAction.NAMESPACE);
  }

  @Test
  void aByteOrderMarkAndLineEndsMakeNoDifference() {
    run(
        "\uFEFF\r\n<?xml version='1.0'?>\r\n"
            + action("\r\n<mkdir path=' " + folder + "/made '/>\r\n"));
    assertThat(folder.resolve("made")).isDirectory();
  }

  @Test
  void textOnLinesOfItsOwnLosesItsMargin() {
    assertThat(StoredContent.withoutIndentation(" 1,a ")).isEqualTo(" 1,a ");
    assertThat(StoredContent.withoutIndentation("\n  1,a\n\n   2,b\n ")).isEqualTo("1,a\n\n 2,b\n");
  }

  @Test
  void theSchemaAdmitsAnExpressionInEveryAttribute() throws SAXException, IOException {
    StringBuilder body = new StringBuilder("<job-tracker>${x}</job-tracker>");
    body.append(element("connection", Login.SETTINGS));
    FileSettings.BY_ELEMENT.forEach((name, settings) -> body.append(element(name, settings)));
    Validator schema =
        SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
            .newSchema(getClass().getResource("/" + FilesAction.SCHEMA))
            .newValidator();
    schema.validate(new StreamSource(new StringReader(action(body.toString()))));
    String wrong = action("<delete path='a' recursive='yes'/>");
    assertThatThrownBy(() -> schema.validate(new StreamSource(new StringReader(wrong))))
        .hasMessageContaining("yes");
  }

  /** On a failure, paste the expected table into the page. */
  @Test
  void theReferenceHasEveryAttribute() throws IOException {
    Set<Setting<?>> all = new LinkedHashSet<>();
    StringBuilder elements = new StringBuilder();
    FileSettings.BY_ELEMENT.forEach(
        (name, settings) -> {
          all.addAll(settings);
          elements.append(
              settings.stream()
                  .map(Setting::key)
                  .collect(Collectors.joining("`, `", "| `" + name + "` | `", "` |\n")));
        });
    assertThat(Files.readString(Path.of("../docs/file-action.md")))
        .contains(elements + "\n")
        .contains(SettingsReference.markdown(new ArrayList<>(all)) + "\n");
  }

  private static String element(String name, List<Setting<?>> settings) {
    return settings.stream()
        .map(setting -> setting.key() + "='${x}'")
        .collect(Collectors.joining(" ", "<" + name + " ", "/>"));
  }

  private static String action(String body) {
    return "<ferry-files xmlns='uri:ferry:files:1.0'>" + body + "</ferry-files>";
  }

  private void run(String xml) {
    org.apache.hadoop.fs.Path state = new org.apache.hadoop.fs.Path(folder + "/state");
    Actions.run(xml, ActionContext.builder(CONFIGURATION, state, "key").build());
  }
}
