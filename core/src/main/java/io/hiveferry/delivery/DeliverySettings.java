package io.hiveferry.delivery;

import io.hiveferry.codec.Codec;
import io.hiveferry.setting.Setting;
import java.time.Duration;
import java.util.List;

/** The keys that say which files make a delivery. */
public final class DeliverySettings {
  /** The value of {@link #CHUNKS} for one file from each task. */
  public static final int AUTO = 0;

  private static final int MOST_CHUNKS = 10_000;

  public static final Setting<Codec> CODEC =
      Setting.oneOf("codec", Codec.values())
          .describedAs("`none`, `gzip`, `bzip2` or `zstd`.")
          .defaultsTo("gzip");
  public static final Setting<Integer> CHUNKS =
      Setting.of("chunks", DeliverySettings::parseChunks)
          .describedAs(
              "Number of files, written in parallel, up to 10000; `auto`: one for each task, with"
                  + " no shuffle.")
          .defaultsTo("2");
  public static final Setting<NameTemplate> PREFIX =
      Setting.of("prefix", NameTemplate::parsePrefix)
          .describedAs("Start of each name. May hold `{db}`, `{table}`, `{var:NAME}` and `{run}`.")
          .defaultsTo("{db}-{table}");
  public static final Setting<NameTemplate> FILE_NAME =
      Setting.of("file-name", NameTemplate::parseFileName)
          .describedAs(
              "Each file's name. May hold `{prefix}`, `{chunk}`, `{chunks}`, `{ext}` and what"
                  + " `prefix` may.")
          .defaultsTo("{prefix}-{chunk}-{chunks}{ext}");
  public static final Setting<Duration> LEASE =
      Setting.duration("lease")
          .describedAs(
              "How long a statement may finish no file before a later one takes it for dead.")
          .defaultsTo("2d");

  public static final List<Setting<?>> ALL = Setting.list(CODEC, CHUNKS, PREFIX, FILE_NAME, LEASE);

  private DeliverySettings() {}

  private static int parseChunks(String text) {
    try {
      return text.trim().equalsIgnoreCase("auto")
          ? AUTO
          : Setting.parseNumber(text, 1, MOST_CHUNKS);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(e.getMessage() + " (or auto)", e);
    }
  }
}
