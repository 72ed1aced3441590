package io.hiveferry.files;

import static io.hiveferry.error.ErrorCode.BAD_ACTION;
import static io.hiveferry.error.ErrorCode.BAD_SETTING;
import static io.hiveferry.error.ErrorCode.CLASS_MISSING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveferry.action.Address;
import io.hiveferry.action.Element;
import io.hiveferry.action.Endpoints;
import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What store-from writes: the element's text, or the stream of a user's class. */
final class StoredContent {
  private static final Pattern BLOCK = Pattern.compile("[ \t]*\r?\n(.*?\n)[ \t]*", Pattern.DOTALL);

  private StoredContent() {}

  static Address of(Element element, Settings settings, ClassLoader loader) {
    String name = settings.valueOf(FileSettings.NAME);
    Optional<String> className = settings.find(FileSettings.CLASS);
    if (name.startsWith(".") || name.startsWith("_")) {
      throw new FerryException(BAD_SETTING, "Hive would not read a file called " + name);
    }
    if (className.isPresent() != StringUtils.isBlank(element.text())) {
      throw new FerryException(BAD_ACTION, "<store-from> needs either text or a class");
    }
    byte[] text = withoutIndentation(element.text()).getBytes(UTF_8);
    return Endpoints.stream(
        name,
        className.isPresent()
            ? streamOf(className.get(), loader)
            : () -> new ByteArrayInputStream(text));
  }

  /** Text on lines of its own loses the margin that its lines share. Other text stays as it is. */
  static String withoutIndentation(String text) {
    Matcher block = BLOCK.matcher(text);
    if (!block.matches()) {
      return text;
    }
    String margin =
        StringUtils.getCommonPrefix(
            Arrays.stream(block.group(1).split("\n", -1))
                .filter(StringUtils::isNotBlank)
                .map(line -> line.substring(0, StringUtils.indexOfAnyBut(line, " \t")))
                .toArray(String[]::new));
    return block.group(1).replaceAll("(?md)^" + margin, "");
  }

  private static Callable<InputStream> streamOf(String className, ClassLoader loader) {
    Class<?> type;
    try {
      type = Class.forName(className, false, loader);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new FerryException(CLASS_MISSING, "the class " + className + " cannot be loaded", e);
    }
    if (!Callable.class.isAssignableFrom(type) && !Supplier.class.isAssignableFrom(type)) {
      throw new FerryException(
          BAD_SETTING, className + " is neither a Callable nor a Supplier of an InputStream");
    }
    return () -> {
      Object supplier;
      try {
        supplier = type.getConstructor().newInstance();
      } catch (InvocationTargetException | LinkageError e) {
        throw new IOException(className + " failed to start: " + e.getCause(), e);
      }
      return (InputStream)
          (supplier instanceof Callable
              ? ((Callable<?>) supplier).call()
              : ((Supplier<?>) supplier).get());
    };
  }
}
