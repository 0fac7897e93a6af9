package dev.freshet.storage.rocks;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * The files of one version of a store: its sorted tables and one manifest. Each is named {@code
 * <unique id>_<RocksDB's name>}, since two processes that start from one version reuse its numbers.
 */
final class PublishedFiles {
  private static final String TABLE_SUFFIX = ".sst";
  private static final String MANIFEST_PREFIX = "MANIFEST-";
  private static final char SEPARATOR = '_';

  private final Path folder;
  private final List<String> names;

  PublishedFiles(Path folder, List<String> names) {
    List<String> sorted = new ArrayList<>(names);
    Collections.sort(sorted);
    this.folder = folder.toAbsolutePath();
    this.names = List.copyOf(sorted);
  }

  Path folder() {
    return folder;
  }

  List<String> names() {
    return names;
  }

  /** Makes a directory open as this version. RocksDB only ever reads or unlinks these files. */
  void linkInto(Path directory) throws IOException {
    for (String name : names) {
      String localName = localName(name);
      Files.createSymbolicLink(directory.resolve(localName), folder.resolve(name));
      if (localName.startsWith(MANIFEST_PREFIX)) {
        Files.writeString(directory.resolve("CURRENT"), localName + "\n");
      }
    }
  }

  /** Copies out the manifest and those live tables that are not published yet. */
  PublishedFiles update(Path directory, List<String> liveFiles, long manifestBytes)
      throws IOException {
    Map<String, String> namesByLocalName = new HashMap<>();
    for (String name : names) {
      namesByLocalName.put(localName(name), name);
    }
    Files.createDirectories(folder);
    String uniquePrefix = UUID.randomUUID().toString() + SEPARATOR;
    List<String> updated = new ArrayList<>();
    for (String liveFile : liveFiles) {
      String localName = Path.of(liveFile).getFileName().toString();
      Path source = directory.resolve(localName);
      String newName = uniquePrefix + localName;
      if (localName.startsWith(MANIFEST_PREFIX)) {
        copy(source, manifestBytes, newName);
        updated.add(newName);
      } else if (localName.endsWith(TABLE_SUFFIX)) {
        if (!namesByLocalName.containsKey(localName)) {
          copy(source, Files.size(source), newName);
        }
        updated.add(namesByLocalName.getOrDefault(localName, newName));
      }
    }
    return new PublishedFiles(folder, updated);
  }

  private void copy(Path source, long length, String name) throws IOException {
    try (FileChannel from = FileChannel.open(source);
        FileChannel to =
            FileChannel.open(
                folder.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      for (long copied = 0; copied < length; ) {
        long bytes = from.transferTo(copied, length - copied, to);
        if (bytes == 0) {
          throw new IOException(source + " ends too early");
        }
        copied += bytes;
      }
    }
  }

  private static String localName(String name) {
    return name.substring(name.lastIndexOf(SEPARATOR) + 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PublishedFiles
        && folder.equals(((PublishedFiles) other).folder)
        && names.equals(((PublishedFiles) other).names);
  }

  @Override
  public int hashCode() {
    return Objects.hash(folder, names);
  }
}
