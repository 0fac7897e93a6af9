package dev.freshet.connector.debezium;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.spec.SourceSpec;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/**
 * A running Debezium task. Debezium's engine would store and acknowledge offsets on a clock of its
 * own, so the task is driven directly, as Kafka Connect would.
 */
public final class ChangeLog implements AutoCloseable {
  /** Debezium's name for the server, which starts the name of each record's topic. */
  static final String SERVER = "freshet";

  private static final int MAX_WAITING_POLLS = 16;

  private final SourceTask task;
  private final RecordTranslator translator;
  private final Thread pump = new Thread(this::pump, "freshet-log");
  private final BlockingQueue<List<LogEntry>> polls = new ArrayBlockingQueue<>(MAX_WAITING_POLLS);
  private final Deque<LogEntry> entries = new ArrayDeque<>();
  private volatile Throwable failure;
  private volatile boolean isClosing;
  private Duration silence = Duration.ZERO;

  /** The offset is Debezium's, or null for wherever the source says that the reader was. */
  public ChangeLog(
      SourceTask task,
      Map<String, String> settings,
      Map<String, Object> offset,
      RecordTranslator translator) {
    this.task = task;
    this.translator = translator;
    task.initialize(new Context(settings, offset));
    try {
      task.start(settings);
    } catch (RuntimeException e) {
      task.stop();
      throw e;
    }
    pump.setDaemon(true);
    pump.start();
  }

  /** The settings that every connector has. The tables are each {@code schema.name}. */
  public static Map<String, String> settings(
      SourceSpec source, Credentials secret, Stream<String> tables, Class<?> converter) {
    int colon = source.address().lastIndexOf(':');
    Map<String, String> settings = new HashMap<>();
    settings.put("database.server.name", SERVER);
    settings.put("database.hostname", source.address().substring(0, colon));
    settings.put("database.port", source.address().substring(colon + 1));
    settings.put("database.user", secret.require(Credentials.USERNAME));
    settings.put("database.password", secret.require(Credentials.PASSWORD));
    settings.put(
        "table.include.list",
        tables.map(ChangeLog::literalPattern).collect(Collectors.joining(",")));
    settings.put("converters", "text");
    settings.put("text.type", converter.getName());
    settings.put("provide.transaction.metadata", "true");
    settings.put("tombstones.on.delete", "false");
    settings.put("poll.interval.ms", "20");
    settings.put("max.batch.size", "2048");
    settings.put("max.queue.size", "8192");
    return settings;
  }

  /** Debezium splits its lists at commas, so nothing but letters and digits is left unescaped. */
  private static String literalPattern(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c < 128 && Character.isLetterOrDigit(c)
                    ? Character.toString(c)
                    : String.format("\\u%04x", c))
        .collect(Collectors.joining());
  }

  /** The next entry, which stays the next; or null if none comes in time. */
  LogEntry peek(Duration patience) throws InterruptedException {
    if (entries.isEmpty()) {
      Throwable earlierFailure = failure;
      List<LogEntry> poll = polls.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
      if (poll == null && earlierFailure != null) {
        throw earlierFailure instanceof FreshetException
            ? (FreshetException) earlierFailure
            : new CompletionException(earlierFailure);
      }
      silence = poll == null ? silence.plus(patience) : Duration.ZERO;
      translator.checkSilence(silence);
      entries.addAll(poll == null ? List.of() : poll);
    }
    return entries.peek();
  }

  LogEntry take() {
    return entries.remove();
  }

  /** Lets the source forget its log up to a position, which must have been committed. */
  void acknowledge(LogPosition position) throws InterruptedException {
    Map<String, ?> offset = translator.acknowledgement(position);
    if (offset != null) {
      task.commitRecord(new SourceRecord(Map.of(), offset, SERVER, null, null), null);
      task.commit();
    }
  }

  /** A task's poll waits for seconds while nothing happens, so it has a thread of its own. */
  private void pump() {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        List<LogEntry> translated = new ArrayList<>();
        try {
          task.poll().forEach(record -> translator.translate(record, translated));
        } finally {
          if (!translated.isEmpty() && !isClosing) {
            polls.put(translated);
          }
        }
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      failure = e;
    }
  }

  @Override
  public void close() {
    // The pump goes on meanwhile: a reader that waits for room in the task's queue could not stop.
    isClosing = true;
    polls.clear();
    try {
      task.stop();
    } finally {
      pump.interrupt();
    }
  }

  private static final class Context implements SourceTaskContext, OffsetStorageReader {
    private final Map<String, String> settings;
    private final Map<String, Object> offset;

    Context(Map<String, String> settings, Map<String, Object> offset) {
      this.settings = settings;
      this.offset = offset;
    }

    @Override
    public Map<String, String> configs() {
      return settings;
    }

    @Override
    public OffsetStorageReader offsetStorageReader() {
      return this;
    }

    @Override
    public <T> Map<String, Object> offset(Map<String, T> partition) {
      return offset;
    }

    @Override
    public <T> Map<Map<String, T>, Map<String, Object>> offsets(
        Collection<Map<String, T>> partitions) {
      Map<Map<String, T>, Map<String, Object>> offsets = new HashMap<>();
      partitions.forEach(partition -> offsets.put(partition, offset));
      return offsets;
    }
  }
}
