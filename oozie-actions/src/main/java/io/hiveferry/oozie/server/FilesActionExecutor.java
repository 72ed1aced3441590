package io.hiveferry.oozie.server;

import java.util.ArrayList;
import java.util.List;
import org.jdom.Element;

/** The {@code ferry-files} action. */
public final class FilesActionExecutor extends FerryActionExecutor {
  public FilesActionExecutor() {
    super("ferry-files");
  }

  @Override
  List<String> sharelibsFor(Element action) {
    List<String> names = new ArrayList<>();
    if (Elements.anyHasAttribute(action, "table")) {
      names.add("hive2");
    }
    if (Elements.anyHasAttribute(action, "distcp")) {
      names.add("distcp");
    }
    return names;
  }
}
