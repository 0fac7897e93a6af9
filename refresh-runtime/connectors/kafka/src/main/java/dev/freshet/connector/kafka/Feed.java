package dev.freshet.connector.kafka;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.format.RecordDecoder;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.RecordFormat;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** A topic as some targets read it. They share a decoder, unless their columns name the fields. */
final class Feed {
  private final String topic;
  private final RecordDecoder decoder;
  /** Positions in the spec. */
  private final List<Integer> targets = new ArrayList<>();

  private Feed(String topic, RecordDecoder decoder) {
    this.topic = topic;
    this.decoder = decoder;
  }

  static List<Feed> allOf(Delivery delivery, SourceContext context) {
    RecordFormat format = context.spec().source().format();
    Map<String, Feed> feeds = new LinkedHashMap<>();
    for (int index = 0; index < delivery.targets().size(); index++) {
      Target target = delivery.targets().get(index);
      String topic = target.spec().source();
      feeds
          .computeIfAbsent(
              format == RecordFormat.CSV ? target.name() : topic,
              absent ->
                  new Feed(
                      topic,
                      format == RecordFormat.CSV
                          ? csvDecoder(target)
                          : RecordDecoder.ofJson(format, context.zones().source())))
          .targets
          .add(index);
    }
    return List.copyOf(feeds.values());
  }

  private static RecordDecoder csvDecoder(Target target) {
    if (target.expectedFields().isEmpty()) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "messages of CSV have no header: list the columns of table \""
              + target.name()
              + "\" in the order of the fields");
    }
    return RecordDecoder.ofCsv(target.expectedFields());
  }

  /** The events of its topic's messages, up to any ceiling of their partitions. */
  List<ChangeEvent> decode(
      ConsumerRecords<byte[], byte[]> records, Map<TopicPartition, Long> ceilings) {
    List<ChangeEvent> events = new ArrayList<>(records.count());
    for (TopicPartition partition : records.partitions()) {
      long ceiling =
          partition.topic().equals(topic) ? ceilings.getOrDefault(partition, Long.MAX_VALUE) : 0;
      for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
        if (record.offset() < ceiling) {
          decoder.decode(new Message(record), events);
        }
      }
    }
    return events;
  }

  /** Gives each target the events that it does not have yet. */
  void deliver(List<ChangeEvent> events, Delivery delivery, List<Offsets> offsets) {
    for (int index : targets) {
      Target target = delivery.targets().get(index);
      for (ChangeEvent event : events) {
        ConsumerRecord<byte[], byte[]> record = ((Message) event.origin()).record;
        if (record.offset() >= offsets.get(index).next(record.partition())) {
          target.accept(event);
        }
      }
    }
  }
}
