package io.hiveferry.action;

import static io.hiveferry.error.ErrorCode.BAD_ACTION;
import static io.hiveferry.error.ErrorCode.BAD_SETTING;

import io.hiveferry.error.FerryException;
import io.hiveferry.setting.Setting;
import io.hiveferry.setting.Settings;
import io.hiveferry.setting.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/** An element of an action. Variables are filled in after parsing, so their values stay text. */
public final class Element {
  private static final int MOST_DEPTH = 100;
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");

  private final Node node;
  private final Optional<Map<String, String>> variables;
  private final int depth;

  Element(Node node, Optional<Map<String, String>> variables, int depth) {
    if (depth > MOST_DEPTH) {
      throw new FerryException(BAD_ACTION, "elements nest more than " + MOST_DEPTH + " deep");
    }
    this.node = node;
    this.variables = variables;
    this.depth = depth;
  }

  public String name() {
    return node.getLocalName();
  }

  public List<Element> children() {
    List<Element> children = new ArrayList<>();
    for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child.getNodeType() == Node.ELEMENT_NODE) {
        children.add(new Element(child, variables, depth + 1));
      }
    }
    return children;
  }

  public List<Element> children(String name) {
    return children().stream().filter(c -> c.name().equals(name)).collect(Collectors.toList());
  }

  /** The text directly in the element. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Text) {
        text.append(child.getNodeValue());
      }
    }
    return filled(text.toString());
  }

  /** Without those of other namespaces, such as xmlns itself. */
  public Map<String, String> attributes() {
    Map<String, String> attributes = new TreeMap<>();
    NamedNodeMap all = node.getAttributes();
    for (int i = 0; i < all.getLength(); i++) {
      if (all.item(i).getNamespaceURI() == null) {
        attributes.put(all.item(i).getNodeName(), filled(all.item(i).getNodeValue()));
      }
    }
    return attributes;
  }

  public Settings settings(List<Setting<?>> declared) {
    return Settings.parse(declared, "<" + name() + "> ", attributes());
  }

  private String filled(String text) {
    if (!variables.isPresent()) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    int end = 0;
    for (Matcher variable = VARIABLE.matcher(text); variable.find(); end = variable.end()) {
      result.append(text, end, variable.start()).append(valueOf(variable.group(1).trim()));
    }
    return result.append(text, end, text.length()).toString();
  }

  private String valueOf(String name) {
    String value = variables.get().get(name);
    if (value == null) {
      throw new FerryException(
          BAD_SETTING,
          "${" + name + "} has no value" + Spelling.suggestion(name, variables.get().keySet()),
          "Give it with -D '" + name + "=VALUE'.");
    }
    return value;
  }
}
