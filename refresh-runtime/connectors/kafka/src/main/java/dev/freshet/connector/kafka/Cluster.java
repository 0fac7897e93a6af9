package dev.freshet.connector.kafka;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.TargetSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A connection to the brokers, with every partition of a job's topics assigned. */
final class Cluster implements AutoCloseable {
  private static final Duration TOPIC_CHECK_INTERVAL = Duration.ofSeconds(5);

  final KafkaConsumer<byte[], byte[]> consumer;
  private final Admin admin;
  private final Set<String> topics;
  private Map<String, String> topicIds;
  private Set<TopicPartition> partitions = Set.of();
  private Instant nextTopicCheck = Instant.MIN;

  Cluster(SourceContext context, Credentials secret) {
    Map<String, Object> settings = ClientSettings.common(context, secret);
    topics = context.spec().targets().stream().map(TargetSpec::source).collect(Collectors.toSet());
    consumer =
        new KafkaConsumer<>(
            ClientSettings.consumer(settings),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
    try {
      admin = Admin.create(settings);
    } catch (KafkaException e) {
      consumer.close(Duration.ZERO);
      throw e;
    }
  }

  /** Returns whether a topic has new partitions, or has been made again. */
  boolean topicsHaveChanged() {
    if (Instant.now().isBefore(nextTopicCheck)) {
      return false;
    }
    Map<String, String> ids = new HashMap<>();
    Set<TopicPartition> found = new HashSet<>();
    admin
        .describeTopics(topics)
        .values()
        .forEach(
            (topic, answer) -> {
              TopicDescription description = await(topic, answer);
              boolean hasId =
                  description.topicId() != null && !Uuid.ZERO_UUID.equals(description.topicId());
              ids.put(topic, hasId ? description.topicId().toString() : "");
              description
                  .partitions()
                  .forEach(
                      partition -> found.add(new TopicPartition(topic, partition.partition())));
            });
    nextTopicCheck = Instant.now().plus(TOPIC_CHECK_INTERVAL);
    boolean changed = !found.equals(partitions) || !ids.equals(topicIds);
    topicIds = ids;
    partitions = found;
    consumer.assign(partitions);
    return changed;
  }

  /** Empty for brokers before 2.8, which give none. */
  String idOf(String topic) {
    return topicIds.get(topic);
  }

  Map<TopicPartition, Long> beginnings() {
    return consumer.beginningOffsets(partitions);
  }

  /** Where the committed messages end. */
  Map<TopicPartition, Long> ends() {
    return consumer.endOffsets(partitions);
  }

  /** The first message of each partition that is not older than a time. */
  Map<TopicPartition, Long> offsetsAt(Instant time) {
    if (time.isBefore(Instant.EPOCH)) {
      return beginnings();
    }
    Map<TopicPartition, Long> offsets = new HashMap<>(ends());
    if (!time.equals(Instant.MAX)) {
      Map<TopicPartition, Long> times = new HashMap<>();
      partitions.forEach(partition -> times.put(partition, time.toEpochMilli()));
      for (Map.Entry<TopicPartition, OffsetAndTimestamp> found :
          consumer.offsetsForTimes(times).entrySet()) {
        if (found.getValue() != null) {
          offsets.merge(found.getKey(), found.getValue().offset(), Math::min);
        }
      }
    }
    return offsets;
  }

  private static TopicDescription await(String topic, KafkaFuture<TopicDescription> answer) {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        throw new FreshetException(
            SqlState.UNDEFINED_OBJECT, "topic \"" + topic + "\" does not exist");
      }
      throw new KafkaException(e.getCause());
    }
  }

  @Override
  public void close() {
    try {
      consumer.close(Duration.ZERO);
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}
