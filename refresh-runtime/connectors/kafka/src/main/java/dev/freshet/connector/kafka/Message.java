package dev.freshet.connector.kafka;

import dev.freshet.sync.format.RawRecord;
import dev.freshet.sync.record.ChangeEvent;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One message of a topic. */
final class Message extends RawRecord {
  final ConsumerRecord<byte[], byte[]> record;

  Message(ConsumerRecord<byte[], byte[]> record) {
    super(record.value(), 0, record.value() == null ? 0 : record.value().length);
    this.record = record;
  }

  static String placeOf(String topic, int partition, long offset) {
    return "topic " + topic + ", partition " + partition + ", offset " + offset;
  }

  @Override
  public String place() {
    return placeOf(record.topic(), record.partition(), record.offset());
  }

  @Override
  protected byte[] key() {
    return record.key();
  }

  @Override
  protected long timeMillis() {
    return record.timestamp() < 0 ? ChangeEvent.NO_TIME : record.timestamp();
  }
}
