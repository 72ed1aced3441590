package io.hiveferry.oozie.server;

import java.util.List;
import java.util.stream.Stream;
import org.jdom.Element;

/** Oozie's JDOM has no typed collections. */
final class Elements {
  private Elements() {}

  /** At any depth, in document order. */
  static Stream<Element> below(Element parent) {
    List<?> children = parent.getChildren();
    return children.stream()
        .map(Element.class::cast)
        .flatMap(child -> Stream.concat(Stream.of(child), below(child)));
  }

  static boolean anyHasAttribute(Element parent, String name) {
    return below(parent).anyMatch(element -> element.getAttribute(name) != null);
  }
}
