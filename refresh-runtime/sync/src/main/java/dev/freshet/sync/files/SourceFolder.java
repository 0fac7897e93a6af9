package dev.freshet.sync.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Lists the data files at a job's path. */
final class SourceFolder {
  /** Hidden files, the markers and lock files of other programs, and editors' backups. */
  private static final Pattern NOT_DATA = Pattern.compile("(?s)[._~#].*|.*~");

  private static final Pattern TEXT = Pattern.compile("(?is).*\\.(csv|tsv|txt)|[^.]*");

  /** Passing over these would leave out data that the user meant to load. */
  private static final Pattern PACKED =
      Pattern.compile("(?is).*\\.(gz|bz2|xz|zst|zip|xlsx?|ods|parquet)");

  private final String path;
  private final Function<String, Path> resolver;

  SourceFolder(String path, Function<String, Path> resolver) {
    this.path = path;
    this.resolver = resolver;
  }

  String path() {
    return path;
  }

  /** In name order. A path that names one file gives that file, whatever its name. */
  List<SourceFile> list() throws IOException {
    Path root = resolver.apply(path);
    if (Files.isRegularFile(root)) {
      return List.of(new SourceFile(Path.of(path).getFileName().toString(), root));
    }
    List<SourceFile> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(root)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (!NOT_DATA.matcher(name).matches()
            && (TEXT.matcher(name).matches() || isPacked(name))
            && Files.isRegularFile(entry)) {
          files.add(
              new SourceFile(
                  name, Files.isSymbolicLink(entry) ? resolver.apply(entry.toString()) : entry));
        }
      }
    }
    files.sort(Comparator.comparing(SourceFile::name));
    return files;
  }

  /** The file as the user would name it. */
  String placeOf(SourceFile file) {
    Path given = Path.of(path);
    return given.endsWith(file.name()) ? path : given.resolve(file.name()).toString();
  }

  static boolean isPacked(String name) {
    return PACKED.matcher(name).matches();
  }
}
