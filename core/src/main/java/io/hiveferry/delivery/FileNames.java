package io.hiveferry.delivery;

import static io.hiveferry.delivery.DeliverySettings.CHUNKS;
import static io.hiveferry.delivery.DeliverySettings.CODEC;
import static io.hiveferry.delivery.DeliverySettings.FILE_NAME;
import static io.hiveferry.delivery.DeliverySettings.PREFIX;
import static io.hiveferry.error.ErrorCode.BAD_SETTING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Fields;
import io.hiveferry.setting.Settings;
import io.hiveferry.store.Names;
import java.util.Collection;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The names of one delivery: a template in which only the run and the chunk are still open. */
public final class FileNames {
  private static final int MOST_BYTES = 255;
  private static final int LONGEST_NUMBER = 999_999;

  /** Starts the template of names that follow none. No real template holds a slash. */
  private static final String LISTED = "/";

  private final NameTemplate template;
  private final Pattern pattern;

  private FileNames(NameTemplate template) {
    this.template = template;
    this.pattern =
        Pattern.compile(
            template.render(
                Pattern::quote, name -> name.equals("run") ? RunId.PATTERN : "[0-9]{1,9}"));
  }

  /**
   * Fills in what is known before the query runs.
   *
   * @param extension the format's, to which the codec's is added
   * @param variables gives the value of a {@code {var:NAME}}
   */
  public static FileNames of(
      Settings settings,
      String database,
      String table,
      String extension,
      Function<String, String> variables) {
    NameTemplate prefix = settings.valueOf(PREFIX);
    NameTemplate whole =
        settings
            .valueOf(FILE_NAME)
            .fill(name -> name.equals("prefix") ? prefix : NameTemplate.placeholder(name));
    if (settings.valueOf(CHUNKS) != 1 && !whole.holds("chunk")) {
      throw new FerryException(
          BAD_SETTING,
          settings.nameOf(FILE_NAME) + " lacks {chunk}, so all files would have one name",
          "Add {chunk}, or set " + settings.nameOf(CHUNKS) + " to 1.");
    }
    FileNames names =
        new FileNames(
            whole.fill(
                name -> {
                  switch (name) {
                    case "db":
                      return NameTemplate.literal(database);
                    case "table":
                      return NameTemplate.literal(table);
                    case "ext":
                      return NameTemplate.literal(extension + settings.valueOf(CODEC).extension());
                    default:
                      return name.startsWith(NameTemplate.VARIABLE)
                          ? NameTemplate.literal(
                              variables.apply(name.substring(NameTemplate.VARIABLE.length())))
                          : NameTemplate.placeholder(name);
                  }
                }));
    int most =
        settings.valueOf(CHUNKS) == DeliverySettings.AUTO
            ? LONGEST_NUMBER
            : settings.valueOf(CHUNKS);
    requirePlain(names.nameOf(RunId.next(), most - 1, most));
    return names;
  }

  /** The names of copied files, which may be any paths within the target. */
  static FileNames listed(Collection<String> names) {
    return new FileNames(
        NameTemplate.literal(LISTED + HiddenNames.digest(String.join("\n", new TreeSet<>(names)))));
  }

  static FileNames readFrom(Fields fields) {
    return new FileNames(new NameTemplate(fields.list("name", part -> part.text("part"))));
  }

  void writeTo(Fields fields) {
    fields.putList("name", template.parts(), (part, item) -> item.put("part", part));
  }

  String nameOf(RunId run, int chunk, int chunks) {
    return template.render(
        text -> text,
        name -> name.equals("run") ? run.toString() : "" + (name.equals("chunk") ? chunk : chunks));
  }

  /** Whether a file belongs to this delivery, from whichever run. */
  boolean includes(String name) {
    return pattern.matcher(name).matches() && !HiddenNames.isOurs(name);
  }

  boolean areListed() {
    return template.parts().get(0).startsWith(LISTED);
  }

  /** Whether a journal of this delivery may touch the name. */
  boolean admits(String name) {
    return areListed() ? Names.staysInside(name) : includes(requirePlain(name));
  }

  boolean differByRun() {
    return template.holds("run");
  }

  /** Short, and equal for equal deliveries. */
  String key() {
    return HiddenNames.digest(pattern.pattern());
  }

  /** Refuses a name that could leave its folder, end a command, or pass for a temporary file. */
  static String requirePlain(String name) {
    String fault = null;
    if (name.contains("/") || name.contains("\\")) {
      fault = "holds a slash; a folder goes in the URL";
    } else if (name.chars().anyMatch(Character::isISOControl)) {
      fault = "holds a line break or other control character";
    } else if (name.matches("\\.{0,2}") || HiddenNames.isOurs(name)) {
      fault = "is reserved";
    } else if (!name.equals(name.trim())) {
      fault = "starts or ends with a space";
    } else if (name.getBytes(UTF_8).length > MOST_BYTES) {
      fault = "is longer than " + MOST_BYTES + " bytes";
    }
    if (fault != null) {
      throw new FerryException(
          BAD_SETTING,
          "the file name '" + name + "' " + fault,
          "Change ferry.prefix, ferry.file-name or the variable in them.");
    }
    return name;
  }
}
