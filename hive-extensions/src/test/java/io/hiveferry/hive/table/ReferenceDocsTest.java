package io.hiveferry.hive.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveferry.connection.ConnectionSettings;
import io.hiveferry.error.ErrorCode;
import io.hiveferry.setting.SettingsReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** On a failure, paste the expected table into the page. */
class ReferenceDocsTest {
  @Test
  void theSettingsPageHasEveryDeclaration() throws IOException {
    assertThat(page("settings.md"))
        .contains(SettingsReference.markdown(ConnectionSettings.ALL) + "\n")
        .contains(SettingsReference.markdown(TableProperties.EXPORT) + "\n");
  }

  @Test
  void theErrorsPageHasEveryCode() throws IOException {
    String table =
        Arrays.stream(ErrorCode.values())
            .map(
                code ->
                    String.format(
                        "| `%s` | `%s` | %s | %s |\n",
                        code.id(),
                        code,
                        code.kind().name().toLowerCase(Locale.ROOT),
                        code.remedy()))
            .collect(Collectors.joining("", "|---|---|---|---|\n", "\n"));
    assertThat(page("errors.md")).contains(table);
  }

  private static String page(String name) throws IOException {
    return Files.readString(Path.of("..", "docs", name));
  }
}
