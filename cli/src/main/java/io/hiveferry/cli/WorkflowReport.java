package io.hiveferry.cli;

import io.hiveferry.sandbox.oozie.WorkflowRun.Node;
import io.hiveferry.sandbox.oozie.WorkflowRun.State;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells of each change while a workflow runs, and of every node once it has ended. */
final class WorkflowReport {
  private final Writer results;
  private final PrintWriter messages;
  private final Map<String, String> lastStatus = new HashMap<>();

  WorkflowReport(Writer results, PrintWriter messages) {
    this.results = results;
    this.messages = messages;
  }

  void progress(State state) {
    for (Node node : namedNodes(state)) {
      if (!node.status().equals(lastStatus.put(node.name(), node.status()))) {
        messages.println(node.name() + ": " + node.status());
      }
    }
  }

  void result(State state) throws IOException {
    List<Node> nodes = namedNodes(state);
    int width = nodes.stream().mapToInt(node -> node.name().length()).max().orElse(1);
    for (Node node : nodes) {
      line(("%-" + width + "s  %-6s  %s").formatted(node.name(), node.status(), error(node)));
      for (Map.Entry<String, String> datum : node.data().entrySet()) {
        line("  " + datum);
      }
    }
    line("Workflow " + state.status());
    results.flush();
  }

  private void line(String text) throws IOException {
    results.write(text.stripTrailing() + "\n");
  }

  private static String error(Node node) {
    return node.errorMessage().startsWith(node.errorCode())
        ? node.errorMessage()
        : node.errorCode() + " " + node.errorMessage();
  }

  private static List<Node> namedNodes(State state) {
    return state.nodes().stream().filter(node -> !node.type().equals(":START:")).toList();
  }
}
