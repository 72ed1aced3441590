package io.hiveferry.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
  @ParameterizedTest
  @CsvSource({
    "' SFTP://Partner.Example.com:22//in/./box/ ',sftp://partner.example.com/in/box",
    "ftp://etl@host:2121,ftp://host:2121/",
    "sftp://host/my%20files/a+b/100%,sftp://host/my files/a+b/100%",
    "sftp://[::1]:2222/in,sftp://[::1]:2222/in",
    "sftp://[::1]/in/a@b,sftp://[::1]/in/a@b",
    "sftp://host:2222/in/a@b,sftp://host:2222/in/a@b",
    "hdfs:///out/a%20b,hdfs:///out/a%20b",
    "file:/tmp/out,file:///tmp/out"
  })
  void aUrlHasOneSpelling(String typed, String normal) {
    assertThat(Location.parse(typed)).hasToString(normal);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sftp://etl:hunter2@host/in",
        "ftp://etl:hunter2/x@host",
        "ftp://etl:hunter2@x@host/in",
        "ftp://etl@corp:hunter2@host/in"
      })
  void aPasswordIsRefusedWithoutBeingRepeated(String url) {
    assertThatThrownBy(() -> Location.parse(url))
        .hasMessageContaining("password-file")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "host/in,must be a URL",
    "sftp:///in,must have a host",
    "sftp://host:70000/in,port",
    "sftp://host/in/%2e%2e/out,..",
    "ftp://host/in%0d%0aDELE x,line break"
  })
  void aWrongUrlIsExplained(String url, String explanation) {
    assertThatThrownBy(() -> Location.parse(url)).hasMessageContaining(explanation);
  }

  @ParameterizedTest
  @CsvSource({
    "sftp://host:22/in,true",
    "sftp://HOST/in/daily,true",
    "sftp://host/inbox,false",
    "sftp://host/,false",
    "sftp://host:2222/in,false",
    "sftp://other/in,false",
    "sftp://root@host/in,false",
    "ftp://host:22/in,false"
  })
  void aFolderContainsOnlyWhatIsUnderItOnItsServer(String url, boolean contained) {
    assertThat(Location.parse("sftp://host/in").contains(Location.parse(url))).isEqualTo(contained);
  }
}
