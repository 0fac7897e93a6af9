package dev.freshet.cli.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.freshet.cli.console.Console;
import dev.freshet.schedule.Durations;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The forms in which a {@link PipelineGraph} is drawn. */
public final class GraphOptions {
  private enum Format {
    TEXT,
    MERMAID,
    JSON
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "text, mermaid or json.")
  private Format format = Format.TEXT;

  @Option(names = "--mermaid", description = "Short for -o mermaid.")
  private boolean mermaid;

  public void print(PipelineGraph graph, Console console) {
    Collection<PipelineGraph.Node> nodes = graph.nodes.values();
    if (mermaid || format == Format.MERMAID) {
      printMermaid(nodes, console);
    } else if (format == Format.JSON) {
      console.println(toJson(nodes).toPrettyString());
    } else {
      Set<PipelineGraph.Node> drawn = new HashSet<>();
      nodes.stream()
          .filter(node -> node.sources.isEmpty())
          .forEach(node -> printTree(node, "", "", drawn, console));
    }
  }

  /** A table with several sources is drawn in full only the first time. */
  private static void printTree(
      PipelineGraph.Node node,
      String branch,
      String indent,
      Set<PipelineGraph.Node> drawn,
      Console console) {
    boolean isFirst = drawn.add(node);
    console.println(
        (branch + node.name + "  " + (isFirst ? describe(node) : "(see above)")).stripTrailing());
    for (int i = 0; isFirst && i < node.dependants.size(); i++) {
      boolean isLast = i == node.dependants.size() - 1;
      printTree(
          node.dependants.get(i),
          indent + (isLast ? "└─ " : "├─ "),
          indent + (isLast ? "   " : "│  "),
          drawn,
          console);
    }
  }

  private static void printMermaid(Collection<PipelineGraph.Node> nodes, Console console) {
    Map<PipelineGraph.Node, String> ids = new HashMap<>();
    console.println("flowchart LR");
    for (PipelineGraph.Node node : nodes) {
      ids.put(node, "n" + ids.size());
      String label = escape(node.name) + (node.hasLag() ? "<br/>" + describe(node) : "");
      console.println("  " + ids.get(node) + "[\"" + label + "\"]");
      if (node.isLate() || node.state != null) {
        console.println("  style " + ids.get(node) + " stroke:#d33,stroke-width:2px");
      }
    }
    for (PipelineGraph.Node node : nodes) {
      node.dependants.forEach(
          dependant -> console.println("  " + ids.get(node) + " --> " + ids.get(dependant)));
    }
  }

  /** Whatever could be markup becomes one of Mermaid's numeric entities. */
  private static String escape(String name) {
    return Pattern.compile("[^\\p{L}\\p{N}_./ -]")
        .matcher(name)
        .replaceAll(match -> "#" + match.group().codePointAt(0) + ";");
  }

  private static ArrayNode toJson(Collection<PipelineGraph.Node> nodes) {
    ArrayNode all = JsonNodeFactory.instance.arrayNode();
    for (PipelineGraph.Node node : nodes) {
      ArrayNode sources =
          all.addObject()
              .put("name", node.name)
              .put("kind", node.kind)
              .put("lag_seconds", node.lagSeconds)
              .put("freshness", node.freshness)
              .put("late", node.isLate())
              .put("state", node.state)
              .putArray("sources");
      node.sources.forEach(source -> sources.add(source.name));
    }
    return all;
  }

  private static String describe(PipelineGraph.Node node) {
    if (!node.hasLag()) {
      return "";
    }
    return "lag "
        + (node.lagSeconds == 0 ? "0s" : Durations.format(Duration.ofSeconds(node.lagSeconds)))
        + (node.freshness == null ? "" : ", freshness " + node.freshness)
        + (node.isLate() ? ", late" : "")
        + (node.state == null ? "" : ", " + node.state);
  }
}
