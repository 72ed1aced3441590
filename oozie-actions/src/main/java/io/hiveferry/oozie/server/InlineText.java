package io.hiveferry.oozie.server;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdom.Element;

/**
 * Oozie trims each element's text. Of an indented block of rows, the first alone would lose its
 * margin, and the others would keep theirs as data.
 */
final class InlineText {
  private static final String ELEMENT = "store-from";

  private InlineText() {}

  /** Gives the evaluated action the white space that the workflow's definition has around rows. */
  static void restore(Element action, Element workflow, String nodeName) {
    List<Element> written =
        Elements.below(workflow)
            .filter(node -> node.getName().equals("action"))
            .filter(node -> nodeName.equals(node.getAttributeValue("name")))
            .flatMap(InlineText::holders)
            .collect(Collectors.toList());
    List<Element> evaluated = holders(action).collect(Collectors.toList());
    for (int i = 0; i < Math.min(written.size(), evaluated.size()); i++) {
      String text = written.get(i).getText();
      int start = text.indexOf(text.trim());
      String after = text.substring(start + text.trim().length());
      evaluated.get(i).setText(text.substring(0, start) + evaluated.get(i).getText() + after);
    }
  }

  private static Stream<Element> holders(Element parent) {
    return Elements.below(parent).filter(element -> element.getName().equals(ELEMENT));
  }
}
