package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Each table's recent refreshes, as lines of JSON in a file of its own. It is a log for people:
 * nothing is decided from it, and a process that dies just after its commit leaves no line.
 */
public final class RefreshHistory {
  /** A full file replaces the one before it, so a table keeps its last 1,000 refreshes or more. */
  private static final long FILE_LIMIT_BYTES = 256 * 1024;

  private RefreshHistory() {}

  /** The refreshes of the tables that a version has, oldest first. */
  public static List<RefreshRecord> read(Warehouse warehouse, WarehouseVersion version) {
    List<RefreshRecord> records = new ArrayList<>();
    for (Table table : version.tables()) {
      if (Definition.isDynamic(table) || LogicalRecords.isLogical(table)) {
        records.addAll(read(warehouse, table));
      }
    }
    records.sort(Comparator.comparing(RefreshRecord::startedAt));
    return records;
  }

  /** The refreshes of one table, oldest first. */
  public static List<RefreshRecord> read(Warehouse warehouse, Table table) {
    List<RefreshRecord> records = new ArrayList<>();
    for (Path file : List.of(olderFile(warehouse, table), file(warehouse, table))) {
      for (String line : lines(file)) {
        parseWhole(line).ifPresent(json -> records.add(new RefreshRecord(table, json)));
      }
    }
    return records;
  }

  /** The refresh has its outcome, which a missing line of history must not change. */
  static void appendOrWarn(Warehouse warehouse, Table table, RefreshRecord record) {
    try {
      append(warehouse, table, record);
    } catch (IOException e) {
      System.getLogger(Refresher.class.getName())
          .log(System.Logger.Level.WARNING, "cannot write the refresh history: " + e);
    }
  }

  static void append(Warehouse warehouse, Table table, RefreshRecord record) throws IOException {
    Path file = file(warehouse, table);
    // The line break comes first, so that a torn line cannot spoil the next one.
    Files.write(
        file,
        ("\n" + Json.text(record.toJson())).getBytes(StandardCharsets.UTF_8),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    if (Files.size(file) > FILE_LIMIT_BYTES) {
      Files.move(file, olderFile(warehouse, table), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static Optional<JsonNode> parseWhole(String line) {
    try {
      return Optional.of(Json.parse(line)).filter(JsonNode::isObject);
    } catch (FreshetException torn) {
      return Optional.empty();
    }
  }

  private static String[] lines(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).split("\n");
    } catch (NoSuchFileException e) {
      return new String[0];
    } catch (IOException e) {
      throw new FreshetException(SqlState.IO_ERROR, "cannot read " + file + ": " + e, e);
    }
  }

  private static Path file(Warehouse warehouse, Table table) {
    return warehouse.historyFolder().resolve(table.id() + ".jsonl");
  }

  private static Path olderFile(Warehouse warehouse, Table table) {
    return warehouse.historyFolder().resolve(table.id() + ".older.jsonl");
  }
}
