package dev.freshet.operator.apply;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.TableResource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which resources' queries hold the names of which others' tables. It reads words, not SQL, so it
 * may see a dependency that is none: it is good for choosing an order, never for refusing a spec.
 */
final class Mentions {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_$]+");

  private final Map<FreshetResource<?, ?>, Set<FreshetResource<?, ?>>> mentioned =
      new LinkedHashMap<>();

  Mentions(Collection<? extends FreshetResource<?, ?>> resources) {
    Map<String, List<FreshetResource<?, ?>>> byLastWord = new HashMap<>();
    for (FreshetResource<?, ?> resource : resources) {
      mentioned.put(resource, new LinkedHashSet<>());
      if (resource instanceof TableResource) {
        words(((TableResource<?, ?>) resource).tableName())
            .reduce((earlier, later) -> later)
            .ifPresent(
                word -> byLastWord.computeIfAbsent(word, key -> new ArrayList<>()).add(resource));
      }
    }
    mentioned.forEach(
        (resource, others) -> {
          if (resource instanceof TableResource) {
            words(((TableResource<?, ?>) resource).query())
                .forEach(word -> others.addAll(byLastWord.getOrDefault(word, List.of())));
            others.remove(resource);
          }
        });
  }

  /**
   * Each after those that it mentions. Any that mention each other keep their order, at the end.
   */
  List<FreshetResource<?, ?>> upstreamFirst() {
    Set<FreshetResource<?, ?>> ordered = new LinkedHashSet<>();
    int before;
    do {
      before = ordered.size();
      mentioned.forEach(
          (resource, others) -> {
            if (ordered.containsAll(others)) {
              ordered.add(resource);
            }
          });
    } while (ordered.size() > before);
    ordered.addAll(mentioned.keySet());
    return new ArrayList<>(ordered);
  }

  /** The resource and all that mentions connect it with, in either direction, upstream first. */
  List<FreshetResource<?, ?>> groupOf(FreshetResource<?, ?> start) {
    Set<FreshetResource<?, ?>> group = new HashSet<>(Set.of(start));
    int before;
    do {
      before = group.size();
      mentioned.forEach(
          (resource, others) -> {
            if (group.contains(resource) || !Collections.disjoint(group, others)) {
              group.add(resource);
              group.addAll(others);
            }
          });
    } while (group.size() > before);
    List<FreshetResource<?, ?>> ordered = upstreamFirst();
    ordered.retainAll(group);
    return ordered;
  }

  private static Stream<String> words(String text) {
    return BETWEEN_WORDS.splitAsStream(text.toLowerCase(Locale.ROOT));
  }
}
