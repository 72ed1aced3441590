package io.hiveferry.setting;

import java.util.List;

/** Writes the reference of settings from their declarations. */
public final class SettingsReference {
  private SettingsReference() {}

  public static String markdown(List<? extends Setting<?>> settings) {
    StringBuilder table = new StringBuilder("| Key | Default | Meaning |\n|---|---|---|\n");
    for (Setting<?> setting : settings) {
      String shownDefault =
          setting.defaultText().map(text -> "`" + text.replace("\t", "\\t") + "`").orElse("");
      table.append(
          String.format("| `%s` | %s | %s |", setting.key(), shownDefault, setting.description()));
      table.append('\n');
    }
    return table.toString();
  }
}
