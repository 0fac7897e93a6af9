package dev.freshet.storage.iceberg;

import dev.freshet.storage.folder.Ids;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.apache.iceberg.io.FileIO;

/** One table's metadata folder, for one commit: it names new files and hands them to a sink. */
final class MetadataFolder {
  private final Path folder;
  private final Locations locations;
  private final BiConsumer<Path, byte[]> sink;

  MetadataFolder(Path folder, Locations locations, BiConsumer<Path, byte[]> sink) {
    this.folder = folder;
    this.locations = locations;
    this.sink = sink;
  }

  FileIO io() {
    return new WarehouseFileIo(locations);
  }

  String location(String name) {
    return locations.of(folder.resolve(name));
  }

  BufferedOutputFile newFile(String suffix) {
    return new BufferedOutputFile(location(Ids.nextText() + suffix));
  }

  void store(BufferedOutputFile file) {
    sink.accept(locations.resolve(file.location()), file.content());
  }

  /** Returns the new file's name. */
  String store(String suffix, byte[] content) {
    String name = Ids.nextText() + suffix;
    sink.accept(folder.resolve(name), content);
    return name;
  }
}
