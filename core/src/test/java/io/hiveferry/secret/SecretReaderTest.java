package io.hiveferry.secret;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.apache.hadoop.security.alias.CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretReaderTest {
  @TempDir Path folder;
  private final Configuration session = new Configuration();

  @ParameterizedTest
  @ValueSource(strings = {" pä ss ", " pä ss \n", " pä ss \r\n", "\uFEFF pä ss \r\n"})
  void whatEditorsAddToAFileIsDropped(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("pw"), content);
    assertThat(own().file("key", file.toString()).text()).isEqualTo(" pä ss ");
  }

  @Test
  void aLocalFileIsFoundWhereHdfsIsTheDefault() throws IOException {
    session.set("fs.defaultFS", "hdfs://localhost:8020");
    Path file = Files.writeString(folder.resolve("pw"), "secret");
    assertThat(own().file("key", file.toUri().toString()).text()).isEqualTo("secret");
  }

  @Test
  void aRelativePathStartsAtTheWorkingDirectory() {
    assertThat(own().file("key", "pom.xml").text()).contains("ferry-core");
  }

  @ParameterizedTest
  @ValueSource(strings = {"salt\n\n", "salt\r\n\r\n", "salt\n  \n", "salt\n  "})
  void aBlankLineDoesNotChangeASaltInSilence(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("salt"), content);
    assertThatThrownBy(() -> own().file("key", file.toString())).hasMessageContaining("blank line");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b\nc", "a b \r\nc\t\r\n", "\uFEFFa b\rc\r"})
  void theLinesOfAKeyMayEndInAnyWay(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("key"), content);
    assertThat(own().lines("key", file.toString()).text()).isEqualTo("a b\nc\n");
  }

  @Test
  void anEmptyFileIsNoSecret() throws IOException {
    Path file = Files.writeString(folder.resolve("pw"), "\n");
    assertThatThrownBy(() -> own().file("key", file.toString())).hasMessageContaining("is empty");
  }

  @Test
  void aUtf16FileIsNamedAsTheCause() throws IOException {
    Path file = Files.writeString(folder.resolve("pw"), "secret", UTF_16);
    assertThatThrownBy(() -> own().file("key", file.toString())).hasMessageContaining("UTF-16");
  }

  @Test
  void aKeyPastedInPlaceOfItsPathIsNotRepeated() {
    assertThatThrownBy(() -> own().file("ferry.key-file", "-----BEGIN hunter2"))
        .hasMessageContaining("ferry.key-file")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aGuestCannotReadTheServicesDisk() throws IOException {
    Path file = Files.writeString(folder.resolve("pw"), "secret");
    for (String path : new String[] {"file://" + file, file.toString(), "~/.ssh/id_rsa"}) {
      assertThatThrownBy(() -> guest().file("key", path))
          .hasMessageContainingAll("NOT_PERMITTED", "guest");
    }
  }

  @Test
  void aGuestCannotPassTheDiskOffAsHdfs() throws IOException {
    Path file = Files.writeString(folder.resolve("pw"), "secret");
    session.set("fs.hdfs.impl", LocalFileSystem.class.getName());
    assertThatThrownBy(() -> guest().file("key", "hdfs://" + file))
        .hasMessageContaining("No FileSystem for scheme");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jceks://file", "localjceks://file"})
  void onlyItsOwnerCanUseALocalKeyStore(String kind) throws IOException {
    session.set(CREDENTIAL_PROVIDER_PATH, kind + folder.resolve("store.jceks"));
    CredentialProvider store = CredentialProviderFactory.getProviders(session).get(0);
    store.createCredentialEntry("partner", "secret".toCharArray());
    store.flush();
    assertThat(own().alias("key", "partner").text()).isEqualTo("secret");
    assertThatThrownBy(() -> guest().alias("key", "partner"))
        .hasMessageContaining("cannot check the rights of guest");
  }

  private SecretReader own() {
    return readerFor(System.getProperty("user.name"));
  }

  private SecretReader guest() {
    return readerFor("guest");
  }

  private SecretReader readerFor(String user) {
    return new SecretReader(Rights.ofUser(user, session, new Configuration()), session);
  }
}
