package dev.freshet.connector.kafka;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Each poll asks where the topics end, and commits all the messages up to there. */
final class KafkaSource implements Source {
  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final Duration FETCH_TIMEOUT = Duration.ofMillis(100);
  /** A longer backlog takes several commits. */
  private static final Duration MAX_READING_TIME = Duration.ofSeconds(10);

  private final SourceContext context;
  /** Fetches and decodes the next messages while the job's thread writes the last ones. */
  private final ExecutorService reader = Executors.newSingleThreadExecutor(KafkaSource::daemon);

  private Credentials secret = Credentials.NONE;
  private Cluster cluster;
  private List<Feed> feeds;
  /** Null until the consumer has been put where the targets are. */
  private List<Offsets> offsets;
  /** What the targets had stored when they were last looked at. */
  private List<String> checkpoints;
  /** Whether the offsets are stored, and no resnapshot is due. */
  private boolean isSettled;

  private Map<TopicPartition, Long> goal;
  private Message badMessage;

  KafkaSource(SourceContext context) {
    this.context = context;
  }

  @Override
  public Duration pause() {
    return PAUSE;
  }

  @Override
  public Outcome poll(Committer committer) {
    try {
      if (cluster == null) {
        secret = context.credentials();
        cluster = new Cluster(context, secret);
      }
      if (cluster.topicsHaveChanged() || offsets == null) {
        committer.commit(this::resume);
        goal = null;
      }
      if (goal == null || context.mode() == SourceContext.Mode.FOLLOW) {
        goal = cluster.ends();
      }
      return isSettled && reaches(positions(), goal) ? Outcome.CAUGHT_UP : load(committer);
    } catch (RuntimeException e) {
      disconnect();
      throw e instanceof KafkaException ? explain((KafkaException) e) : e;
    }
  }

  /** After a bad message, it commits the messages before that one, and then fails. */
  private Outcome load(Committer committer) {
    Map<TopicPartition, Long> ceilings = new HashMap<>();
    FreshetException failure = null;
    while (true) {
      try {
        Outcome outcome = committer.commit(delivery -> read(delivery, ceilings));
        isSettled = true;
        if (failure == null) {
          return outcome;
        }
        break;
      } catch (FreshetException e) {
        if (badMessage == null) {
          throw e;
        }
        failure = e;
        ceilings.put(
            new TopicPartition(badMessage.record.topic(), badMessage.record.partition()),
            badMessage.record.offset());
        committer.commit(this::resume);
      }
    }
    throw failure;
  }

  private Void resume(Delivery delivery) {
    Instant startFrom = context.spec().source().startFrom();
    if (context.mode() == SourceContext.Mode.PREVIEW && startFrom.equals(Instant.MAX)) {
      startFrom = Instant.MIN;
    }
    offsets = new ArrayList<>();
    for (Target target : delivery.targets()) {
      offsets.add(Offsets.resume(target, delivery.awaitsResnapshot(), startFrom, cluster));
    }
    checkpoints = checkpointsOf(delivery);
    feeds = Feed.allOf(delivery, context);
    isSettled = false;
    positions().forEach(cluster.consumer::seek);
    return null;
  }

  private Outcome read(Delivery delivery, Map<TopicPartition, Long> ceilings) {
    badMessage = null;
    if (!checkpointsOf(delivery).equals(checkpoints)) {
      throw new FreshetException(
          SqlState.SERIALIZATION_FAILURE, "another process has written the job's tables");
    }
    Map<TopicPartition, Long> end = new HashMap<>(goal);
    end.putAll(ceilings);
    boolean isWhole = delivery.awaitsResnapshot() || context.mode() == SourceContext.Mode.PREVIEW;
    Fetch last =
        transfer(
            delivery, end, ceilings, isWhole ? Instant.MAX : Instant.now().plus(MAX_READING_TIME));
    for (int index = 0; index < offsets.size(); index++) {
      offsets.get(index).advanceTo(last.reached);
      delivery.targets().get(index).setCheckpoint(offsets.get(index).toJson());
    }
    checkpoints =
        offsets.stream().map(each -> each.toJson().toString()).collect(Collectors.toList());
    boolean caughtUp = reaches(last.reached, goal);
    delivery.setAwaitsResnapshot(false);
    delivery.describe(
        offsets.stream().map(Offsets::toString).distinct().collect(Collectors.joining(", ")),
        caughtUp ? null : last.time);
    return caughtUp ? Outcome.CAUGHT_UP : last.time == null ? Outcome.UNDECIDED : Outcome.BEHIND;
  }

  private Fetch transfer(
      Delivery delivery,
      Map<TopicPartition, Long> end,
      Map<TopicPartition, Long> ceilings,
      Instant deadline) {
    CompletableFuture<Fetch> next =
        CompletableFuture.supplyAsync(() -> new Fetch(null, ceilings), reader);
    try {
      while (true) {
        Fetch fetch = next.join();
        boolean isLast =
            reaches(fetch.reached, end) || Instant.now().isAfter(deadline) || delivery.isFull();
        if (Thread.currentThread().isInterrupted()) {
          throw new FreshetException(SqlState.CANCELLED, "the job was stopped");
        }
        next =
            isLast ? next : CompletableFuture.supplyAsync(() -> new Fetch(fetch, ceilings), reader);
        for (int index = 0; index < feeds.size(); index++) {
          feeds.get(index).deliver(fetch.events.get(index), delivery, offsets);
        }
        if (isLast) {
          delivery.targets().forEach(Target::flush);
          return fetch;
        }
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : e;
    } finally {
      // A resnapshot that stopped short would leave old versions of rows in sight.
      badMessage = delivery.awaitsResnapshot() ? null : (Message) delivery.failedAt().orElse(null);
      next.handle((fetch, failure) -> fetch).join();
    }
  }

  /** Where the target that is furthest behind is in each partition. */
  private Map<TopicPartition, Long> positions() {
    Map<TopicPartition, Long> positions = new HashMap<>();
    offsets.forEach(each -> each.holdBack(positions));
    return positions;
  }

  private static boolean reaches(
      Map<TopicPartition, Long> positions, Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream().allMatch(end -> positions.get(end.getKey()) >= end.getValue());
  }

  private static List<String> checkpointsOf(Delivery delivery) {
    return delivery.targets().stream()
        .map(target -> target.checkpoint().toString())
        .collect(Collectors.toList());
  }

  private FreshetException explain(KafkaException failure) {
    String place = "Kafka at " + context.spec().source().address();
    if (failure instanceof OffsetOutOfRangeException) {
      Map.Entry<TopicPartition, Long> first =
          ((OffsetOutOfRangeException) failure)
              .offsetOutOfRangePartitions()
              .entrySet()
              .iterator()
              .next();
      return Offsets.gone(first.getKey(), first.getValue());
    }
    if (failure instanceof TimeoutException || failure.getCause() instanceof TimeoutException) {
      return new FreshetException(
          SqlState.IO_ERROR,
          place + " does not answer: check the address, and whether it needs TLS or a password");
    }
    return secret.failure(place, failure);
  }

  private void disconnect() {
    Cluster open = cluster;
    cluster = null;
    offsets = null;
    boolean wasInterrupted = Thread.interrupted();
    if (open != null) {
      open.close();
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    reader.shutdown();
    disconnect();
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "freshet-kafka");
    thread.setDaemon(true);
    return thread;
  }

  /** The result of one call of the consumer. */
  private final class Fetch {
    /** For each feed. */
    final List<List<ChangeEvent>> events = new ArrayList<>();
    /** Past the messages, and past the markers of transactions, which take offsets too. */
    final Map<TopicPartition, Long> reached = new HashMap<>();
    /** That of the last message so far; null if there has been none. */
    final Instant time;

    Fetch(Fetch previous, Map<TopicPartition, Long> ceilings) {
      boolean hasAll = previous == null && reaches(positions(), goal);
      ConsumerRecords<byte[], byte[]> records =
          hasAll ? ConsumerRecords.empty() : cluster.consumer.poll(FETCH_TIMEOUT);
      feeds.forEach(feed -> events.add(feed.decode(records, ceilings)));
      for (TopicPartition partition : goal.keySet()) {
        reached.put(
            partition,
            Math.min(
                cluster.consumer.position(partition),
                ceilings.getOrDefault(partition, Long.MAX_VALUE)));
      }
      Instant latest = previous == null ? null : previous.time;
      for (TopicPartition partition : records.partitions()) {
        List<ConsumerRecord<byte[], byte[]>> messages = records.records(partition);
        long millis = messages.get(messages.size() - 1).timestamp();
        latest = millis < 0 ? Instant.now() : Instant.ofEpochMilli(millis);
      }
      time = latest;
    }
  }
}
