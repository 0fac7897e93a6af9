package dev.freshet.connector.folder;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Split;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignSource;
import dev.freshet.refresh.foreign.source.Request;
import dev.freshet.sync.files.SourceFile;
import dev.freshet.sync.files.SourceFolder;
import dev.freshet.sync.spec.RecordFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files in a folder and below it, as they were at one listing. */
final class FolderTable implements ForeignSource {
  /** It also ends a loop of links. */
  private static final int MAX_DEPTH = 16;

  private final Address address;
  private final RecordFormat format;
  private final List<FolderFile> files = new ArrayList<>();

  FolderTable(Address address) {
    this.address = address;
    format = RecordFormat.valueOf(address.option("format").orElseThrow().toUpperCase(Locale.ROOT));
    try {
      list(address.place(address.option("folder").orElse("")), Map.of(), 0);
    } catch (NoSuchFileException goneWhileListed) {
      throw ForeignSource.movedOn();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void list(String place, Map<String, String> constants, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, place + " is more than " + MAX_DEPTH + " folders deep");
    }
    SourceFolder folder = new SourceFolder(place, format, address::resolve);
    for (SourceFile file : folder.list()) {
      try {
        folder.checkReadable(file);
      } catch (FreshetException e) {
        throw e.in(folder.placeOf(file));
      }
      files.add(new FolderFile(file, folder.placeOf(file), format, constants));
    }
    for (String name : subfolders(address.resolve(place))) {
      Map<String, String> inner = new HashMap<>(constants);
      String[] parts = name.split("=", 2);
      if (parts.length == 2) {
        inner.put(
            unescape(parts[0]),
            "__HIVE_DEFAULT_PARTITION__".equals(parts[1]) ? null : unescape(parts[1]));
      }
      list(Path.of(place, name).toString(), inner, depth + 1);
    }
  }

  private static List<String> subfolders(Path path) throws IOException {
    try (Stream<Path> entries = Files.isDirectory(path) ? Files.list(path) : Stream.empty()) {
      return entries
          .filter(Files::isDirectory)
          .map(entry -> entry.getFileName().toString())
          .filter(name -> !SourceFolder.isPassedOver(name))
          .sorted()
          .collect(Collectors.toList());
    }
  }

  /**
   * Hive and Spark write some characters of a folder's name as in a URL, but never a space as +.
   */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
  }

  @Override
  public String latestSnapshot() {
    String listing = files.stream().map(FolderFile::identity).collect(Collectors.joining("\n"));
    return UUID.nameUUIDFromBytes(
            (address.columnNames() + listing).getBytes(StandardCharsets.UTF_8))
        .toString();
  }

  /**
   * Old files are not kept, so these are the listed ones. If those are newer, a refresh follows.
   */
  @Override
  public List<Split> rows(String snapshot, Request request) {
    return files.stream()
        .map(file -> file.rows(request, address.columnNames()))
        .collect(Collectors.toList());
  }
}
