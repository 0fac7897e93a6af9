package dev.freshet.connector.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.write.Target;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** The next offset that one target needs of each partition of its topic. */
final class Offsets {
  private static final int MAX_SHOWN_PARTITIONS = 16;

  private final String topic;
  private final String topicId;
  private final SortedMap<Integer, Long> next = new TreeMap<>();

  private Offsets(String topic, String topicId) {
    this.topic = topic;
    this.topicId = topicId;
  }

  /**
   * Where a target goes on. Refuses offsets that the topic no longer has, unless it is read again.
   */
  static Offsets resume(Target target, boolean resnapshot, Instant startFrom, Cluster cluster) {
    String topic = target.spec().source();
    Offsets offsets = new Offsets(topic, cluster.idOf(topic));
    JsonNode stored = target.checkpoint();
    if (!topic.equals(stored.path("topic").asText())) {
      offsets.advanceTo(cluster.offsetsAt(startFrom));
      return offsets;
    }
    String storedId = stored.path("topicId").asText();
    boolean wasMadeAgain =
        !storedId.isEmpty() && !offsets.topicId.isEmpty() && !storedId.equals(offsets.topicId);
    if (wasMadeAgain && !resnapshot) {
      throw lost("topic \"" + topic + "\" was deleted and made again");
    }
    Map<TopicPartition, Long> ends = cluster.ends();
    cluster
        .beginnings()
        .forEach(
            (partition, first) -> {
              if (partition.topic().equals(topic)) {
                long offset =
                    stored.path("offsets").path(Integer.toString(partition.partition())).asLong(0);
                boolean isGone = wasMadeAgain || offset < first || offset > ends.get(partition);
                if (isGone && !resnapshot) {
                  throw gone(partition, offset);
                }
                offsets.next.put(
                    partition.partition(),
                    isGone || resnapshot && target.isRepeatable() ? first : offset);
              }
            });
    return offsets;
  }

  static FreshetException gone(TopicPartition partition, long offset) {
    return lost(
        Message.placeOf(partition.topic(), partition.partition(), offset)
            + " is no longer in Kafka");
  }

  private static FreshetException lost(String what) {
    return new FreshetException(
        SqlState.NOT_IN_PREREQUISITE_STATE,
        what
            + ", so messages may have been missed: resnapshot to go on with those that the topic has");
  }

  String topic() {
    return topic;
  }

  long next(int partition) {
    return next.get(partition);
  }

  /** Takes the offsets of its topic that are further on. */
  void advanceTo(Map<TopicPartition, Long> offsets) {
    offsets.forEach(
        (partition, offset) -> {
          if (partition.topic().equals(topic)) {
            next.merge(partition.partition(), offset, Math::max);
          }
        });
  }

  /** Lowers each of these offsets to its own. */
  void holdBack(Map<TopicPartition, Long> offsets) {
    next.forEach(
        (partition, offset) ->
            offsets.merge(new TopicPartition(topic, partition), offset, Math::min));
  }

  JsonNode toJson() {
    ObjectNode json =
        JsonNodeFactory.instance.objectNode().put("topic", topic).put("topicId", topicId);
    ObjectNode offsets = json.putObject("offsets");
    next.forEach((partition, offset) -> offsets.put(partition.toString(), offset));
    return json;
  }

  @Override
  public String toString() {
    String shown =
        next.entrySet().stream()
            .limit(MAX_SHOWN_PARTITIONS)
            .map(entry -> entry.getKey() + ":" + entry.getValue())
            .collect(Collectors.joining(" "));
    return topic + " " + shown + (next.size() > MAX_SHOWN_PARTITIONS ? " ..." : "");
  }
}
