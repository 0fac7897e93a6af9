package dev.freshet.storage.folder;

import java.nio.file.Path;
import java.util.List;

/** Where everything is in a warehouse's folder. */
public final class Layout {
  private final Path root;

  public Layout(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public Path root() {
    return root;
  }

  public Path marker() {
    return root.resolve("warehouse.json");
  }

  public Path floor() {
    return root.resolve("floor");
  }

  public Path versions() {
    return root.resolve("versions");
  }

  public Path version(long number) {
    return versions().resolve(number + ".json");
  }

  public Path checkpoints() {
    return root.resolve("checkpoints");
  }

  public Path checkpoint(long number) {
    return checkpoints().resolve(number + ".json");
  }

  public Path leases() {
    return root.resolve("leases");
  }

  public Path history() {
    return root.resolve("history");
  }

  public Path tables() {
    return root.resolve("tables");
  }

  public Path table(long tableId) {
    return tables().resolve(Long.toString(tableId));
  }

  public Path data(long tableId) {
    return table(tableId).resolve("data");
  }

  /** A data or delete file. Names have one length, so that paths sort as the ids do. */
  public Path dataFile(long tableId, long fileId) {
    return data(tableId).resolve(Ids.text(fileId) + ".parquet");
  }

  /** Says where the rows of a data file that a compaction wrote came from. */
  public Path moves(long tableId, long fileId) {
    return data(tableId).resolve(Ids.text(fileId) + ".moves");
  }

  public Path metadata(long tableId) {
    return table(tableId).resolve("metadata");
  }

  public Path state(long tableId) {
    return table(tableId).resolve("state");
  }

  public Path blobs(long tableId) {
    return table(tableId).resolve("blobs");
  }

  List<Path> warehouseFolders() {
    return List.of(versions(), checkpoints(), leases(), history(), tables());
  }

  public List<Path> tableFolders(long tableId) {
    return List.of(data(tableId), metadata(tableId), state(tableId), blobs(tableId));
  }
}
