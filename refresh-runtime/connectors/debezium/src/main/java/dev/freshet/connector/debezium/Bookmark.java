package dev.freshet.connector.debezium;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** What a job has stored of its place at the source. Every target has the same position. */
final class Bookmark {
  private static final ObjectMapper JSON = new ObjectMapper();

  LogPosition position;
  /** Whether the log alone can no longer bring the targets up to date. */
  boolean needsSnapshot;

  private final ObjectNode notes;
  private final boolean archives;
  private final String database;

  private Bookmark(ObjectNode notes, SyncSpec spec) {
    this.notes = notes;
    archives = spec.archives();
    database = spec.source().database();
  }

  static Bookmark ofSnapshot(LogPosition position, String server, SyncSpec spec) {
    Bookmark bookmark = new Bookmark(JSON.createObjectNode().put("server", server), spec);
    bookmark.position = position;
    return bookmark;
  }

  /** Nothing if a snapshot is due. */
  static Optional<Bookmark> read(Delivery delivery, SyncSpec spec) {
    Bookmark bookmark;
    try {
      bookmark = new Bookmark((ObjectNode) JSON.readTree(delivery.notes().orElse("{}")), spec);
    } catch (JsonProcessingException e) {
      throw new FreshetException(SqlState.DATA_CORRUPTED, "the job's notes are damaged", e);
    }
    bookmark.position =
        delivery.targets().stream()
            .map(target -> LogPosition.of(target.checkpoint()))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    List<Target> lacking =
        delivery.targets().stream()
            .filter(target -> !bookmark.isAt(target, bookmark.position))
            .collect(Collectors.toList());
    if (spec.archives()
        && !delivery.awaitsResnapshot()
        && lacking.size() % delivery.targets().size() > 0) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          "table \""
              + lacking.get(0).name()
              + "\" needs a snapshot, which the job's other tables would archive too:"
              + " give it a job of its own, or resnapshot");
    }
    return lacking.isEmpty() && !delivery.awaitsResnapshot()
        ? Optional.of(bookmark)
        : Optional.empty();
  }

  String server() {
    return notes.path("server").asText();
  }

  ArrayNode statements() {
    return notes.withArray("statements");
  }

  /** Takes a table's description, and returns whether that differs from the last. */
  boolean update(SourceTable table) {
    JsonNode earlier = notes.with("tables").replace(table.toString(), table.signature());
    needsSnapshot |= !archives && earlier != null && !table.continues(earlier);
    if (archives
        && earlier != null
        && !earlier.path("identity").equals(table.signature().path("identity"))) {
      throw SourceDatabase.positionLost(
          "the source's table " + table + " has been replaced, or has another key");
    }
    return !table.signature().equals(earlier);
  }

  /** Fails if another process has moved the targets since this one last did. */
  void checkStoredIs(LogPosition stored, Delivery delivery) {
    if (!delivery.targets().stream().allMatch(target -> isAt(target, stored))) {
      throw new FreshetException(
          SqlState.SERIALIZATION_FAILURE, "another process has written the job's tables");
    }
  }

  void store(Delivery delivery, Instant behindSince) {
    for (Target target : delivery.targets()) {
      target.setCheckpoint(checkpoint(target, position).put("needsSnapshot", needsSnapshot));
    }
    delivery.setNotes(notes.toString());
    delivery.describe(position.toString(), behindSince);
  }

  private boolean isAt(Target target, LogPosition place) {
    return checkpoint(target, place)
        .put("needsSnapshot", false)
        .toString()
        .equals(target.checkpoint().toString());
  }

  /** A copy whose mapping or filter has changed must be made again; an archive just goes on. */
  private ObjectNode checkpoint(Target target, LogPosition place) {
    String meaning =
        database + "\n" + (archives ? target.spec().source() : target.spec().toString());
    return place
        .toJson()
        .put("of", UUID.nameUUIDFromBytes(meaning.getBytes(StandardCharsets.UTF_8)).toString());
  }
}
